// The viewer of `baton.show`, as Python sees it.
#include "exchange.hpp"
#include "live_view.hpp"

#include <pybind11/stl/filesystem.h>

namespace baton::python {
namespace {

using Live = Guarded<LiveView>;

/// Returns false if the view was closed before that frame.
bool after_next_frame(Live& self, const std::function<void(Viewer&)>& task) {
    for (const auto& copy : self.use(std::mem_fn(&LiveView::pending_copies))) wait_for(copy);
    std::future<void> done = self.use([&](LiveView& live) { return live.after_next_frame(task); });
    wait_until(
        [&] { return done.wait_for(std::chrono::milliseconds{5}) == std::future_status::ready; });
    self.use(std::mem_fn(&LiveView::check));
    try {
        done.get();
        return true;
    } catch (const std::future_error&) {
        return false;
    }
}

void require_open(bool was_open) {
    if (!was_open) throw Error{Errc::unavailable, "read the picture", "", "its view was closed"};
}

/// A draw whose keywords have been read, for any array like its first. Loops repeat their calls.
struct Plan {
    Plan(const std::string& kind, const py::dict& arguments, const Imported& data)
        : draw(make_draw(kind, arguments)), shape(data.tensor.shape), axes(data.axes) {}

    bool suits(const Imported& data) const {
        return data.tensor.shape == shape && data.tensor.type == draw.arrays[0].type;
    }

    Draw draw;
    std::vector<Stride> shape;
    std::string axes;
};

/// Returns false if the view has been closed.
bool submit(Live& self, const std::string& name, const Plan& plan, Imported& data) {
    name_axes(data, plan.axes);
    Draw draw = plan.draw;
    data.array.columns = draw.arrays[0].columns;
    draw.arrays[0] = data.array;
    const auto receipt = self.use([&](LiveView& live) {
        auto made = live.is_open() ? std::optional{live.submit(name, draw)} : std::nullopt;
        if (made && made->marker && made->marker->done()) made->marker.reset();
        return made;
    });
    if (receipt) wait_for(receipt->marker);
    self.use(std::mem_fn(&LiveView::check));
    if (!receipt) return false;
    // So that a mistake is raised by the call that made it.
    return !receipt->is_new || after_next_frame(self, [](const Viewer& /*drawn*/) {});
}

} // namespace

void bind_live_view(py::module_& module) {
    py::class_<Plan>(module, "Plan")
        .def(py::init<const std::string&, const py::dict&, const Imported&>())
        .def("suits", &Plan::suits);
    py::class_<Live>(module, "LiveView")
        .def(py::init<const std::string&, const ViewerOptions&>())
        .def("close", &Live::close)
        .def("is_open", [](Live& self) { return self.use(std::mem_fn(&LiveView::is_open)); })
        .def("address", [](Live& self) { return self.use(std::mem_fn(&LiveView::address)); })
        .def("clear", [](Live& self) { self.use(std::mem_fn(&LiveView::clear)); })
        .def("stream_for",
             [](Live& self, int gpu) {
                 return self.use([&](LiveView& live) { return live.stream_for(gpu); });
             })
        .def("submit", submit)
        .def("save",
             [](Live& self, const Path& path) {
                 require_open(
                     after_next_frame(self, [=](const Viewer& viewer) { viewer.save(path); }));
             })
        .def("picture", [](Live& self) {
            // Shared, since Ctrl-C may end this call before the task has run.
            const auto picture = std::make_shared<Picture>();
            require_open(
                after_next_frame(self, [=](const Viewer& viewer) { *picture = viewer.picture(); }));
            return to_python(*picture);
        });
}

} // namespace baton::python
