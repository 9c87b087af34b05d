// The module baton._core, which the package's Python wraps.
#include "interpreter.hpp"
#include "reader.hpp"

#include <baton/core/system.hpp>
#include <baton/diagnostics/doctor.hpp>
#include <baton/diagnostics/profile/profiler.hpp>
#include <baton/gl/headless.hpp>
#include <baton/gl/internal/current.hpp>

namespace baton::python {
namespace {

/// With the remedies that Python has in place of those of C++.
std::string for_python(std::string message) {
    constexpr auto remedies = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"call borrow_again", "borrow it again"},
        {"resolve its framebuffer", "use a plain texture of 1, 2 or 4 channels"},
        {"<baton/app/input.hpp>", "the guide's page on input lists them"},
    });
    for (const auto& [start, own] : remedies)
        if (const Index at = message.find(start); at != std::string::npos)
            message.replace(at, std::string::npos, own);
    return message;
}

void translate_error(std::exception_ptr failure) {
    using enum Errc;
    try {
        std::rethrow_exception(std::move(failure));
    } catch (const Error& error) {
        const Errc code = error.code();
        const bool is_argument = code == bad_usage || code == bad_argument ||
                                 code == size_mismatch || code == out_of_range ||
                                 code == wrong_device;
        // A message may hold a file's name, which need not be UTF-8.
        const auto text = py::reinterpret_steal<py::object>(
            PyUnicode_DecodeFSDefault(for_python(error.what()).c_str()));
        PyErr_SetObject(py::module_::import("baton._errors")
                            .attr(is_argument ? "ArgumentError" : "Error")
                            .ptr(),
                        text.ptr());
    }
}

std::string doctor() {
    claim_process();
    const GilRelease released;
    const gl::CurrentContextGuard guard{true};
    return to_json(diagnose()).text();
}

std::string run_profiler(const std::string& device_name, const std::vector<std::string>& routes,
                         const std::vector<Index>& sizes, bool quick, double seconds_each) {
    claim_process();
    bool is_interrupted = false;
    double next_check_us = 0;
    const auto stop = [&] {
        if (is_interrupted || now_us() < next_check_us) return is_interrupted;
        next_check_us = now_us() + 100e3;
        const py::gil_scoped_acquire acquired;
        return is_interrupted = PyErr_CheckSignals() != 0;
    };
    profile::PlanOptions plan{.sizes = {sizes.begin(), sizes.end()}, .quick = quick};
    for (const std::string& name : routes)
        if (const std::optional<Route> route = parse_route(name)) plan.routes.push_back(*route);

    std::string report;
    {
        const GilRelease released;
        const Device device = open_device(device_name);
        const gl::CurrentContextGuard guard{true};
        const gl::HeadlessContext headless{{device.index()}};
        const Interop interop{headless.context(), device};
        for (const Route route : plan.routes)
            if (const auto obstacle = interop.obstacle(route))
                throw Error{Errc::unavailable, "use route", to_string(route), *obstacle};
        if (quick) plan.largest_bytes = profile::quick_bytes(headless.context().is_software());
        profile::Profiler profiler{
            interop,
            {.case_us = 1e6 * seconds_each, .least_frames = quick ? 3U : 5U, .stop = stop}};
        report = to_json(profiler.sweep(profile::plan(plan))).text();
    }
    if (is_interrupted) throw py::error_already_set{};
    return report;
}

} // namespace
} // namespace baton::python

PYBIND11_MODULE(_core, module) {
    using namespace baton::python;
    py::register_local_exception_translator(translate_error);
    module.attr("version") = BATON_VERSION;
    // NVIDIA's exit handlers would shut the parent's GL down.
    const py::cpp_function protect_parent{[] {
        if (is_forked_child()) baton::detail::skip_exit_handlers();
    }};
    py::module_::import("os").attr("register_at_fork")(py::arg("after_in_child") = protect_parent);
    module.def("is_forked_child", is_forked_child);
    module.def("doctor", doctor);
    module.def("profile", run_profiler);
    bind_arrays(module);
    bind_viewer(module);
    bind_live_view(module);
    bind_sharing(module);
}
