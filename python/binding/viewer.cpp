// `baton.Viewer` and its views. Python's pixels count from the top left.
#include "draw.hpp"
#include "exchange.hpp"
#include "options.hpp"
#include "reader.hpp"

#include <baton/app/viewer.hpp>
#include <baton/gl/internal/current.hpp>

#include <pybind11/stl/filesystem.h>

namespace baton::python {
namespace {

ViewerOptions viewer_options(const std::string& title, std::optional<std::array<int, 2>> size,
                             bool headless, std::optional<int> port, const std::string& host,
                             bool prefers_window, bool announce) {
    ViewerOptions options{.title = title, .headless = headless, .prefers_window = prefers_window};
    if (size) options.size = {(*size)[0], (*size)[1]};
    if (port) options.serve = {*port, host, announce};
    return options;
}

/// Outside `with_gl`, a thread's GL context is the program's own, or none.
class OpenViewer {
public:
    OpenViewer(const std::string& device, const ViewerOptions& options)
        : reader(open_device(device)) {
        const gl::CurrentContextGuard guard{true};
        viewer_.emplace(reader.queue(), options).release();
    }
    OpenViewer(const OpenViewer&) = delete;
    OpenViewer& operator=(const OpenViewer&) = delete;
    ~OpenViewer() {
        const gl::CurrentContextGuard guard{true};
        viewer_.reset();
    }

    Viewer& viewer() { return *viewer_; }

    template <class Work> auto with_gl(const Work& work) {
        const gl::CurrentContextGuard guard{true};
        const std::unique_ptr<Viewer, void (*)(Viewer*)> releasing{
            &viewer(), [](Viewer* used) { used->release(); }};
        return work(viewer());
    }

    Reader reader;

private:
    std::optional<Viewer> viewer_;
};

/// A `FrameView` lasts for one frame, so this holds the way to it.
struct View {
    std::shared_ptr<Guarded<OpenViewer>> owner;
    std::function<FrameView(Viewer&)> locate = [](Viewer& whole) -> FrameView { return whole; };

    template <class Work> auto use(const Work& work) const {
        return owner->use([&](OpenViewer& open) {
            return open.with_gl([&](Viewer& viewer) {
                FrameView view = locate(viewer);
                return work(view);
            });
        });
    }

    template <class Step> View then(const Step& step) const {
        View part{owner, [step, parent = locate](Viewer& viewer) { return step(parent(viewer)); }};
        part.use([](const FrameView& /*valid*/) {});
        return part;
    }

    /// Calls a member of the whole `Viewer`.
    template <class Work> auto whole(const Work& work) const {
        return owner->use([&](OpenViewer& open) { return open.with_gl(work); });
    }
    /// The same, for one that needs no GL context.
    template <class Work> auto plain(const Work& work) const {
        return owner->use([&](OpenViewer& open) { return work(open.viewer()); });
    }
};

std::optional<GridPlacement> draw_in(const View& self, const std::string& kind,
                                     const py::dict& arguments) {
    const Draw draw = make_draw(kind, arguments);
    std::optional<GridPlacement> placement;
    wait_for(self.owner->use([&](OpenViewer& open) {
        return open.with_gl([&](Viewer& viewer) {
            FrameView view = self.locate(viewer);
            return open.reader.read(draw.arrays,
                                    [&](Draw::Views views) { placement = draw.run(view, views); });
        });
    }));
    return placement;
}

void visit(Camera& camera, auto& member) {
    member("target", camera.target);
    member("distance", camera.distance);
    member("yaw", camera.yaw);
    member("pitch", camera.pitch);
    member("field_of_view", camera.field_of_view);
    member("turns", camera.turns);
    member("mode", camera.mode);
    member("up", camera.up);
    member("speed", camera.speed);
}

void visit(Look& look, auto& member) {
    member("background", look.background);
    member("exposure", look.exposure);
    member("bloom", look.bloom);
    member("smooth_edges", look.smooth_edges);
}

/// Makes any changes to a struct that `access` lends, and gives all its members.
template <class Struct> py::dict update(const py::dict& changes, const auto& access) {
    Struct copy;
    access([&](const Struct& own) { copy = own; });
    Options read{"it", changes};
    visit(copy, read);
    if (!changes.empty()) access([&](Struct& own) { own = copy; });
    Members members;
    visit(copy, members);
    return members.values;
}

py::dict mouse_of(const View& self) {
    const auto [mouse, height] =
        self.use([](const FrameView& view) { return std::pair{view.mouse(), view.size().y}; });
    const auto place = [top = float(height)](Vec2 at) { return py::make_tuple(at.x, top - at.y); };
    const auto names = [](Mouse::Buttons buttons) {
        py::list list;
        if (buttons.left) list.append("left");
        if (buttons.middle) list.append("middle");
        if (buttons.right) list.append("right");
        return py::tuple{list};
    };
    py::list clicks;
    for (const Vec2 click : mouse.clicks) clicks.append(place(click));
    using namespace py::literals;
    return py::dict{"position"_a = place(mouse.position),
                    "motion"_a = py::make_tuple(mouse.motion.x, 0 - mouse.motion.y),
                    "wheel"_a = mouse.wheel,
                    "hovering"_a = mouse.hovering,
                    "left"_a = mouse.left,
                    "middle"_a = mouse.middle,
                    "right"_a = mouse.right,
                    "pressed"_a = names(mouse.pressed),
                    "released"_a = names(mouse.released),
                    "clicks"_a = py::tuple{clicks}};
}

using Pair = std::array<float, 2>;
using Triple = std::array<float, 3>;

glm::vec3 to_glm(Triple point) {
    return {point[0], point[1], point[2]};
}

void bind_views(py::class_<View>& views) {
    views.def("draw", draw_in)
        .def("caption",
             [](const View& self, const std::string& text) {
                 self.use([&](FrameView& view) { view.draw_caption(text); });
             })
        .def("size",
             [](const View& self) {
                 return self.use(
                     [](const FrameView& view) { return std::pair{view.size().x, view.size().y}; });
             })
        .def("mouse", mouse_of)
        .def("point_under_mouse",
             [](const View& self, Triple anchor) {
                 const Vec3 point = self.use([&](const FrameView& view) {
                     return view.point_under_mouse({anchor[0], anchor[1], anchor[2]});
                 });
                 return py::make_tuple(point.x, point.y, point.z);
             })
        .def("part",
             [](const View& self, const std::string& name, std::array<float, 4> box) {
                 const float bottom = 1 - box[1] - box[3];
                 const Vec4 region{box[0], std::abs(bottom) < 1e-5f ? 0 : bottom, box[2], box[3]};
                 return self.then([=](FrameView view) { return view.view(name, region); });
             })
        .def("cell",
             [](const View& self, int columns, int rows, Index index) {
                 return self.then(
                     [=](FrameView view) { return view.split(columns, rows).at(index); });
             })
        .def("on",
             [](const View& self, const GridPlacement& grid) {
                 return self.then([=](const FrameView& view) { return view.on(grid); });
             })
        .def("camera",
             [](const View& self, const py::dict& changes) {
                 return update<Camera>(changes, [&](const auto& work) {
                     self.use([&](FrameView& view) { work(view.camera()); });
                 });
             })
        .def("look_at", [](const View& self, Triple eye, Triple point) {
            self.use([&](FrameView& view) { view.camera().look_at(to_glm(eye), to_glm(point)); });
        });
}

/// Binds a member of `Viewer`.
template <bool needs_gl, class Result, class... Parameters>
auto member(Result (Viewer::*function)(Parameters...)) {
    return [=](const View& self, Parameters... arguments) {
        const auto call = [&](Viewer& viewer) { return (viewer.*function)(arguments...); };
        return needs_gl ? self.whole(call) : self.plain(call);
    };
}

template <class T> T slider(const View& self, const std::string& name, T initial, T low, T high) {
    return self.plain([&](Viewer& viewer) { return viewer.slider(name, initial, {low, high}); });
}

void bind_whole(py::class_<View>& views) {
    views
        .def(py::init([](const std::string& device, const ViewerOptions& options) {
            return View{std::make_shared<Guarded<OpenViewer>>(device, options)};
        }))
        .def("close", [](const View& self) { self.owner->close(); })
        .def("device",
             [](const View& self) {
                 return self.owner->use(
                     [](OpenViewer& open) { return name_of(open.reader.queue().device()); });
             })
        .def("stream_for",
             [](const View& self, int gpu) {
                 return self.owner->use(
                     [&](OpenViewer& open) { return open.reader.stream_for(gpu); });
             })
        .def("is_open", [](const View& self) { return self.plain(std::mem_fn(&Viewer::is_open)); })
        .def("address", [](const View& self) { return self.plain(std::mem_fn(&Viewer::address)); })
        .def("show", member<true>(&Viewer::show))
        .def("record", member<true>(&Viewer::record))
        .def("finish_recording", member<true>(&Viewer::finish_recording))
        .def("toggle", member<false>(&Viewer::toggle))
        .def("button", member<false>(&Viewer::button))
        .def("show_timings", member<false>(&Viewer::show_timings))
        .def("slider", slider<double>)
        .def("integer_slider", slider<int>)
        .def("overlay",
             [](const View& self, std::optional<bool> shown) {
                 return self.plain([&](Viewer& viewer) {
                     return viewer.overlay = shown.value_or(viewer.overlay);
                 });
             })
        .def("capture_cursor",
             [](const View& self, bool captured) {
                 self.plain([&](Viewer& viewer) { viewer.capture_cursor(captured); });
             })
        .def("look",
             [](const View& self, const py::dict& changes) {
                 return update<Look>(changes, [&](const auto& work) {
                     self.plain([&](Viewer& viewer) { work(viewer.look); });
                 });
             })
        .def("input",
             [](const View& self) {
                 return self.whole([](const Viewer& viewer) { return viewer.input(); });
             })
        .def("save",
             [](const View& self, const Path& path) {
                 self.whole([&](const Viewer& viewer) { viewer.save(path); });
             })
        .def("picture",
             [](const View& self) { return to_python(self.whole(std::mem_fn(&Viewer::picture))); });
}

} // namespace

void bind_viewer(py::module_& module) {
    using namespace py::literals;
    py::class_<ViewerOptions>(module, "ViewerOptions")
        .def(py::init(&viewer_options), "title"_a, "size"_a, "headless"_a, "port"_a, "host"_a,
             "prefers_window"_a, "announce"_a);
    py::class_<Input>(module, "Input")
        .def_readonly("keys", &Input::keys)
        .def_readonly("text", &Input::text)
        .def_readonly("dropped_files", &Input::dropped_files)
        .def("pressed", &Input::pressed)
        .def("held", &Input::held)
        .def("released", &Input::released);
    py::class_<GridPlacement>(module, "Placement")
        .def("cell_at", [](const GridPlacement& grid, Pair at) {
            const auto cell = grid.cell_at({at[0], float(grid.viewport.y) - at[1]});
            return cell ? std::optional{std::pair{cell->y, cell->x}} : std::nullopt;
        });
    py::class_<View> views{module, "View"};
    bind_views(views);
    bind_whole(views);
}

} // namespace baton::python
