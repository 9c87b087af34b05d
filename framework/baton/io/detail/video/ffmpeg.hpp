// Runs ffmpeg and ffprobe, and interprets what they print.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/process.hpp>
#include <baton/io/video.hpp>

namespace baton::detail {

/// A command line for ffmpeg or ffprobe, which logs only messages of `level` or worse.
class FfmpegCommand {
public:
    explicit FfmpegCommand(const std::string& program, const std::string& level = "error")
        : arguments_{program, "-v", level} {}

    FfmpegCommand& add(std::initializer_list<std::string> arguments);
    /// Adds a local video as an input, with the demuxer that its first bytes call for.
    FfmpegCommand& input(const Path& path);
    /// Adds a local file as an output, which is overwritten.
    FfmpegCommand& output(const Path& path);

    /// Throws `unavailable`, saying that it could not `action` the file.
    std::unique_ptr<Process> start(std::string_view action, const Path& path, int pipes = 0) const;

private:
    std::vector<std::string> arguments_;
};

/// Whether ffmpeg is older than 5.1, which renamed -vsync and let a packet's duration be set.
bool has_old_ffmpeg(std::string_view action, const Path& path);
/// The option that says how frames get their times.
inline const char* frame_rate_option(bool is_old) {
    return is_old ? "-vsync" : "-fps_mode";
}

/// Conversions between YUV and RGB that round without bias, so that colours come back the same.
inline constexpr const char* exact_scaling = "flags=bicubic+accurate_rnd+full_chroma_int";

/// A number that the reader has ffmpeg log when the frames' size changes.
inline constexpr std::string_view resize_mark = "-987654321.000000";

/// The last few lines of the program's standard error, joined into one.
std::string last_errors(const Process& program);
/// Waits for a program that failed, and returns an error that says how it ended.
Error failure_of(Process& program, Errc code, std::string_view action, const Path& path);

/// What ffprobe finds. The extent is as stored, before any rotation.
struct ProbeResult {
    VideoFormat format;
    int stream;
    double end; ///< When the last frame is shown, by the file's own clock; 0 if unknown.
    bool is_yuv;
};
ProbeResult probe_video(const Path& path);

/// As `VideoFormat::extras`, in sorted order. Nothing if its first frames fail to decode.
std::optional<std::vector<std::string>> find_extras(const Path& path);

/// For a file that the decoder complained of. Throws `bad_input` if it is an MPEG stream whose last
/// frame is unfinished: those need not state how long a frame is.
void check_last_frame(const Path& path, const ProbeResult& probed);

} // namespace baton::detail
