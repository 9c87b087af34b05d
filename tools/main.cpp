#include "commands.hpp"

#include <baton/core/error.hpp>

#include <samples.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::tools {
namespace {

struct Command {
    std::string_view name, summary;
    int (*run)(CommandLine& flags);
};

constexpr auto commands = std::to_array<Command>({
    {"bench", "Times each benchmark beside its baseline", bench_command},
    {"doctor", "Says what works on this machine, why not, and what to do", doctor_command},
    {"profile", "Measures what a hand-over costs on each route, and says which to use",
     profile_command},
    {"launch", "Works out a launch's grid, block and occupancy", launch_command},
    {"compile", "Compiles a file with NVRTC and lists its kernels", compile_command},
    {"play", "Runs a file's kernels, and reloads them when it is saved", play_command},
});

std::string overview(std::span<const Sample> samples) {
    std::string text = "Baton computes with CUDA and draws with OpenGL.\n\n"
                       "Usage: baton [SAMPLE | COMMAND] [OPTIONS]\n"
                       "Alone, it opens the gallery. Each sample and command has its own --help.\n"
                       "\nSamples:\n";
    for (const Sample& sample : samples)
        text += fmt::format("  {:<13}{}\n", sample.name, sample.summary);
    text += "\nCommands:\n";
    for (const Command& command : commands)
        text += fmt::format("  {:<13}{}\n", command.name, command.summary);
    return text;
}

int dispatch(Words arguments) {
    std::vector<Sample> pages = all_samples();
    pages.push_back(profile_page());
    const std::span<const Sample> samples{pages.begin(), pages.end() - 1};
    const std::string first = arguments.empty() ? "" : arguments.front();
    if (first == "--help" || first == "-h" || first == "help" || first == "--version") {
        write_standard_output(first == "--version" ? "baton " BATON_VERSION "\n"
                                                   : overview(samples));
        return 0;
    }
    if (arguments.empty() || first.starts_with('-')) {
        run_gallery(pages, 0, "baton", std::move(arguments));
        return 0;
    }

    arguments.erase(arguments.begin());
    if (const auto sample = std::ranges::find(samples, first, &Sample::name);
        sample != samples.end()) {
        run_gallery(pages, Index(sample - samples.begin()), "baton " + first, std::move(arguments));
        return 0;
    }
    if (first == "profile" && std::erase(arguments, "--live") > 0) {
        // The page is all overlay, so it is shown without a window too.
        if (std::ranges::count(arguments, "--no-overlay") == 0) arguments.emplace_back("--overlay");
        run_gallery(pages, samples.size(), "baton profile --live", std::move(arguments));
        return 0;
    }
    const auto command = std::ranges::find(commands, first, &Command::name);
    if (command == commands.end())
        throw Error{Errc::bad_usage, "run", first,
                    "there is no such sample or command\n\n" + overview(samples)};
    CommandLine flags{"baton " + first, std::string{command->summary}, std::move(arguments)};
    return command->run(flags);
}

} // namespace
} // namespace baton::tools

int main(int argc, char** argv) {
    return baton::guarded_main([&] { return baton::tools::dispatch({argv + 1, argv + argc}); });
}
