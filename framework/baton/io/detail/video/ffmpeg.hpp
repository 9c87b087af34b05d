// Private to io/: how ffmpeg and ffprobe are called.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/process.hpp>
#include <baton/io/video.hpp>

namespace baton::detail {

/// A command line that prints nothing below this level.
class Call {
public:
    explicit Call(const std::string& program, const std::string& level = "error")
        : words_{program, "-v", level} {}

    Call& add(std::initializer_list<std::string> words);
    /// A local video, of the kind that its first bytes show.
    Call& input(const Path& path);
    /// A local file, which is replaced.
    Call& output(const Path& path);

    /// Throws `unavailable`, saying that it could not `action` the file.
    std::unique_ptr<Process> start(std::string_view action, const Path& path, int pipes = 0) const;

private:
    std::vector<std::string> words_;
};

/// Conversions between YUV and RGB that round without bias, so that colours come back the same.
inline constexpr const char* exact_scaling = "flags=bicubic+accurate_rnd+full_chroma_int";

/// The last of what it printed, on one line.
std::string last_words(const Process& program);
/// Waits for it, and says how it ended.
Error failure_of(Process& program, Errc code, std::string_view action, const Path& path);

/// What ffprobe finds. The extent is as stored, not yet upright.
struct Probed {
    VideoFormat format;
    int stream;
    double end; ///< When the last frame is shown, by the file's own clock; 0 if unknown.
};
Probed probe_video(const Path& path);

/// For a file that the decoder complained of. Throws `bad_input` if it is an MPEG stream whose last
/// frame is unfinished: those need not state how long a frame is.
void check_last_frame(const Path& path, const Probed& probed);

} // namespace baton::detail
