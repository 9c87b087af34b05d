// baton play: runs a file's kernels, and reloads them when it is saved.
#include <commands.hpp>

#include "playground.hpp"

#include <algorithm>

namespace baton::tools {

int play_command(CommandLine& flags) {
    // The file declares flags of its own, so it must be found before they can be read.
    Words arguments = flags.arguments();
    auto named = arguments.begin();
    if (named != arguments.end() && named->starts_with('-'))
        named =
            std::ranges::find_if(arguments, [](const auto& word) { return word.ends_with(".cu"); });

    LiveFile file;
    if (named != arguments.end()) {
        file.path = *named;
        arguments.erase(named);
        read_play_file(file.path); // Refused before a window opens.
        const auto takes_output = [&](const char* flag) {
            return flags.value(flag, "FILE", "") == "-";
        };
        if ((takes_output("json") || takes_output("trace")) && !flags.wants_help())
            file.diverted.emplace();
    } else if (!flags.wants_help()) {
        throw Error{Errc::bad_usage, "play", "",
                    "name a file, as in: baton play examples/play/mandelbrot.cu"};
    }

    const Sample playground{
        file.path.stem(), "Runs a file's kernels, and reloads them when it is saved",
        [&](Setup& setup) -> FrameFunction {
            const std::string& input =
                setup.input_file("input", "A PNG or JPEG for the kernels to read");
            if (file.path.empty()) return [](Frame& /*frame*/) {}; // Only the help is wanted.
            setup.other_inputs = {file.path};
            return Playground{setup, file, input};
        }};
    run_gallery({&playground, 1}, 0, "baton play FILE.cu", std::move(arguments));
    return 0;
}

} // namespace baton::tools
