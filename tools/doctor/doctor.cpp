// baton doctor: what works on this machine, why not, and what to do.
#include <commands.hpp>

#include "anonymiser.hpp"
#include "full.hpp"

#include <baton/app/window.hpp>
#include <baton/core/error.hpp>
#include <baton/core/process.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/diagnostics/doctor.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <future>
#include <sstream>
#include <thread>

namespace baton::tools {
namespace {

using GivenUp = std::map<std::string, std::string>;

/// Set for the process that runs the checks. It holds a "name=cause" line for each check to skip.
constexpr const char* given_up_variable = "BATON_DOCTOR_GIVEN_UP";
/// Starts the line on standard error in which that process names its current check.
constexpr std::string_view progress_prefix = "baton doctor is at: ";

struct Request {
    bool headless, full;
    double timeout_seconds;
    std::optional<Path> report;
};

void announce(std::string_view check) {
    fmt::print(stderr, "{}{}\n", progress_prefix, check);
}

/// The window never appears, since nothing is shown in it.
Check check_display(std::optional<Window>& window, const GivenUp& given_up) {
    Check check{"display", true, "a window opens"};
    if (const auto failed = given_up.find(check.name); failed != given_up.end())
        return {check.name, false, failed->second,
                "See that DISPLAY names a live display. Until then samples need --headless."};
    announce(check.name);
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
    Index width = 14;
    for (const Check& check : diagnosis.checks) width = std::max(width, check.name.size() + 2);
    std::string text;
    for (const Check& check : diagnosis.checks) {
        text +=
            fmt::format("{:<4}{:<{}}{}\n", check.ok ? "ok" : "NO", check.name, width, check.detail);
        if (!check.ok) text += fmt::format("{:<{}}{}\n", "", width + 4, check.remedy);
    }
    if (!diagnosis.route) return text + "\nSamples cannot run here.\n";
    return text + fmt::format("\nSamples can run, with kernels on {} and the {} route.\n",
                              diagnosis.backend == Backend::cuda ? "CUDA" : "the CPU",
                              to_string(*diagnosis.route));
}

void write_anonymous_report(const Path& path, Diagnosis diagnosis) {
    const Anonymiser anonymise;
    for (Check& check : diagnosis.checks) check.detail = anonymise(check.detail);
    write_report(path, to_json(diagnosis));
    if (path != "-") print_notice(fmt::format("attach \"{}\" to your bug report", path.string()));
}

int run_checks(const Request& request, const std::string& given_up_lines) {
    DoctorOptions options{.patience_seconds = request.timeout_seconds / 2};
    std::istringstream lines{given_up_lines};
    for (std::string name, cause; std::getline(lines, name, '=') && std::getline(lines, cause);)
        options.given_up[name] = cause;

    std::optional<Window> window;
    std::optional<Check> display;
    if (!request.headless) display = check_display(window, options.given_up);
    if (window) options.context = window->context();
    options.progress = [&](Diagnosis diagnosis, std::string_view next) {
        if (!next.empty()) return announce(next);
        if (display) diagnosis.checks.insert(diagnosis.checks.begin(), *display);
        const std::vector<Check> further =
            request.full ? run_full_checks(diagnosis, options) : std::vector<Check>{};
        diagnosis.checks.insert(diagnosis.checks.end(), further.begin(), further.end());
        announce({});

        const auto failed = std::ranges::count(further, false, &Check::ok);
        if (request.report != "-")
            write_standard_output(
                text_of(diagnosis) +
                (failed > 0 ? fmt::format("But {} of the further checks failed.\n", failed) : ""));
        if (request.report && request.full)
            write_anonymous_report(*request.report, diagnosis);
        else if (request.report)
            write_report(*request.report, to_json(diagnosis));
        std::_Exit(diagnosis.route && failed == 0 ? 0 : 1); // Closing a broken driver can hang too.
    };
    return diagnose(options).route ? 0 : 1;
}

/// What the checking process has written to standard error.
struct CheckerMessages {
    std::string check, others;

    explicit CheckerMessages(const std::string& text) {
        std::istringstream lines{text};
        for (std::string line; std::getline(lines, line);) {
            const auto prefix = line.find(progress_prefix);
            if (prefix != std::string::npos) check = line.substr(prefix + progress_prefix.size());
            if (prefix != 0) others += line.substr(0, prefix) + '\n';
        }
    }
};

/// Rewrites the terminal's line. The usual checks are too quick to need it.
void show_check(const Request& request, std::string_view check) {
    if (request.full && errors_go_to_terminal()) fmt::print(stderr, "\r\33[K{}", check);
}

/// Waits for the checker's exit status. Empty if one check takes too long, or the user interrupts.
std::optional<int> watch(Process& checker, const Request& request) {
    std::string check;
    for (double since_us = now_us();
         now_us() - since_us < request.timeout_seconds * 1e6 && !interrupted();) {
        if (const std::optional<int> status = checker.wait_for(0.02)) return status;
        if (const CheckerMessages messages{checker.errors()}; messages.check != check) {
            check = messages.check;
            show_check(request, check);
            since_us = now_us();
        }
    }
    return std::nullopt;
}

/// Runs the checks in another process, and again without each one that hangs or crashes.
int supervise(const Request& request, Words command) {
    command.insert(command.begin(), {own_program().string(), "doctor"});
    std::optional<TemporaryFolder> folder; // Ours, as a checker that is ended cannot clear up.
    if (request.full) folder.emplace();
    for (std::string given_up;;) {
        ProcessOptions options{.environment = {fmt::format("{}={}", given_up_variable, given_up)}};
        if (folder) options.environment.push_back("TMPDIR=" + folder->path().string());
        auto checker = std::make_unique<Process>(command, options);
        const std::optional<int> status = watch(*checker, request);
        show_check(request, {});
        const CheckerMessages messages{checker->errors()};
        constexpr int by_signal = 128;
        if (status && messages.check.empty() && *status < by_signal) {
            std::fputs(messages.others.c_str(), stderr);
            write_standard_output(checker->output());
            return *status;
        }
        // A process that is stuck inside a driver may not even die, so it is not waited for.
        std::packaged_task<void()> end{[stuck = std::move(checker)]() mutable { stuck.reset(); }};
        const std::future<void> ended = end.get_future();
        std::thread{std::move(end)}.detach();
        ended.wait_for(std::chrono::seconds{1});

        const std::string cause =
            !status ? fmt::format("it gave no answer in {:g} s", request.timeout_seconds)
            : *status < by_signal ? fmt::format("it ended the program with status {}", *status)
                                  : fmt::format("it crashed with signal {}", *status - by_signal);
        if (interrupted() || messages.check.empty())
            throw Error{Errc::unavailable, "finish the checks", "",
                        interrupted() ? "they were interrupted" : cause};
        given_up += fmt::format("{}={}\n", messages.check, cause);
    }
}

} // namespace

int doctor_command(CommandLine& flags) {
    const bool headless =
        flags.flag("headless", "Check the GL that headless runs get").value_or(false);
    const bool full =
        flags.flag("full", "Also run every sample and tuned kernel, and write a report for a bug")
            .value_or(false);
    const std::string timeout =
        flags.value("timeout", "SECONDS", "Give up on a check after this long (20)").value_or("20");
    std::optional<Path> report = flags.report_path();
    if (!flags.finish()) return 0;
    if (full && !report) check_writable(report.emplace("baton-doctor.json"));
    const double seconds = parse_number<double>(timeout).value_or(0);
    if (!std::isfinite(seconds) || seconds <= 0)
        throw Error{Errc::bad_usage, "use --timeout", timeout, "give a number of seconds above 0"};

    const Request request{headless, full, seconds, report};
    if (const auto given_up = environment(given_up_variable)) return run_checks(request, *given_up);
    if (full) print_notice("this takes about a minute");
    return supervise(request, flags.arguments());
}

} // namespace baton::tools
