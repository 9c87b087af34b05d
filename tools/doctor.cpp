// baton doctor: what works on this machine, why not, and what to do.
#include "commands.hpp"

#include <baton/app/window.hpp>
#include <baton/core/error.hpp>
#include <baton/diagnostics/doctor.hpp>
#include <baton/timing/json.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

/// The window never appears, since nothing is shown in it.
Check check_display(std::optional<Window>& window) {
    Check check{"display", true, "a window opens"};
    try {
        window.emplace(
            WindowOptions{.notify = [&](std::string_view text) { check.detail = text; }});
    } catch (const Error& error) {
        check = {
            "display", false, std::string{error.cause()},
            "For a window, run on a desktop or set DISPLAY. Without one, samples draw to files."};
    }
    return check;
}

std::string text_of(const Diagnosis& diagnosis) {
    std::string text;
    for (const Check& check : diagnosis.checks) {
        text += fmt::format("{:<4}{:<12}{}\n", check.ok ? "ok" : "NO", check.name, check.detail);
        if (!check.ok) text += fmt::format("{:<16}{}\n", "", check.remedy);
    }
    if (!diagnosis.route) return text + "\nSamples cannot run here.\n";
    return text + fmt::format("\nSamples can run, with kernels on {} and the {} route.\n",
                              diagnosis.backend == Backend::cuda ? "CUDA" : "the CPU",
                              to_string(*diagnosis.route));
}

Json json_of(const Diagnosis& diagnosis) {
    Json::List checks;
    for (const Check& check : diagnosis.checks)
        checks.push_back(Json::object({{"name", check.name},
                                       {"ok", check.ok},
                                       {"detail", check.detail},
                                       {"remedy", check.remedy}}));
    return Json::object({{"backend", to_string(diagnosis.backend)},
                         {"route", diagnosis.route ? Json{to_string(*diagnosis.route)} : Json{}},
                         {"checks", checks}});
}

} // namespace

int doctor_command(CommandLine& flags) {
    const bool headless =
        flags.flag("headless", "Check the GL that headless runs get").value_or(false);
    const std::optional<Path> report = flags.report_path();
    if (!flags.finish()) return 0;

    std::optional<Window> window;
    const std::optional<Check> display =
        headless ? std::nullopt : std::optional{check_display(window)};
    Diagnosis diagnosis =
        diagnose({.context = window ? std::optional{window->context()} : std::nullopt});
    if (display) diagnosis.checks.insert(diagnosis.checks.begin(), *display);

    if (report != "-") write_standard_output(text_of(diagnosis));
    if (report) write_report(*report, json_of(diagnosis));
    return diagnosis.route ? 0 : 1;
}

} // namespace baton::tools
