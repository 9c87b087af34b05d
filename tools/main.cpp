#include "commands.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <lessons/lessons.hpp>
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

std::string listing(std::span<const Sample> samples, std::string_view indent) {
    std::string text;
    for (const Sample& sample : samples)
        text += fmt::format("{}{:<13}{}\n", indent, sample.name, sample.summary);
    return text;
}

/// The lessons are `count` of the pages, from `first` on.
int lesson_command(std::span<const Sample> pages, Index first, Index count, Words arguments) {
    const std::span lessons = pages.subspan(first, count);
    if (arguments.empty() || arguments[0] == "--help" || arguments[0] == "-h") {
        write_standard_output(
            (arguments.empty() ? "" : "Usage: baton lesson [NAME | NUMBER] [OPTIONS]\n\n") +
            listing(lessons, ""));
        return 0;
    }
    const std::string name = arguments[0];
    const auto named = Index(std::ranges::find(lessons, name, &Sample::name) - lessons.begin());
    const Index chosen = parse_number<Index>(name).value_or(named + 1) - 1;
    if (chosen >= count)
        throw Error{Errc::bad_usage, "run lesson", name,
                    "there is no such lesson\n\n" + listing(lessons, "  ")};
    arguments.erase(arguments.begin());
    run_gallery(pages, first + chosen, "baton lesson " + lessons[chosen].name,
                std::move(arguments));
    return 0;
}

std::string overview(std::span<const Sample> samples) {
    std::string text = "Baton computes with CUDA and draws with OpenGL.\n\n"
                       "Usage: baton [SAMPLE | COMMAND] [OPTIONS]\n"
                       "Alone, it opens the gallery. Each sample and command has its own --help.\n"
                       "\nSamples:\n";
    text +=
        listing(samples, "  ") +
        "\nCommands:\n  lesson       Lists the lessons, which each teach one idea, or runs one\n";
    for (const Command& command : commands)
        text += fmt::format("  {:<13}{}\n", command.name, command.summary);
    return text;
}

int dispatch(Words arguments) {
    std::vector<Sample> pages = all_samples();
    const Index sample_count = pages.size();
    pages.push_back(profile_page());
    const std::vector<Sample> lessons = lessons::all();
    pages.insert(pages.end(), lessons.begin(), lessons.end());
    const std::span<const Sample> samples{pages.data(), sample_count};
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
    if (first == "lesson")
        return lesson_command(pages, sample_count + 1, lessons.size(), std::move(arguments));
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
