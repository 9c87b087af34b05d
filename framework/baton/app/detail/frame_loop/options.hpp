// The flags that every sample takes.
#pragma once

#include <baton/app/parameters.hpp>
#include <baton/app/window.hpp>
#include <baton/interop/interop.hpp>

namespace baton::detail {

/// The length of a run without a window, unless --frames is given.
inline constexpr int default_frames = 120;

struct RunOptions {
    InteropOptions interop;
    bool headless = false;
    std::optional<std::int64_t> frames; ///< Left empty: until the window closes.
    std::optional<IVec2> size;
    Uint64 seed = 1;
    std::optional<bool> overlay; ///< Left empty: shown in a window.
    bool vsync = true;
    Words configs;
    Path screenshot, record, trace;
    std::optional<Path> report;
};

/// Also reads any settings files into `sources`.
RunOptions read_run_options(ParameterSources& sources);

// A sample's own parameter wins over these flags, so they are read after its set-up.
/// Whether `--serve` was typed, and is not the sample's own so far.
bool asks_to_serve(const CommandLine& flags);
std::optional<ServeOptions> read_serve_options(CommandLine& flags);

} // namespace baton::detail
