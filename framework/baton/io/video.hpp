// Video, through the ffmpeg program. It decodes and encodes while the caller works on a frame.
#pragma once

#include <baton/io/photo.hpp>

#include <memory>

namespace baton {

struct Ratio {
    int over = 0, under = 1;

    double value() const { return double(over) / under; }
};

/// As ffmpeg names them; empty where a file does not say. The defaults suit sRGB pictures.
struct VideoColours {
    std::string matrix = "bt709", primaries = "bt709", transfer = "iec61966-2-1", range = "tv";
};

/// The sound tracks of another file, for a writer to copy.
struct Sound {
    struct Track {
        int index;
        std::string codec; ///< Empty if it must be encoded afresh.
    };

    Path file;
    std::vector<Track> tracks;
    double lead = 0; ///< Seconds by which the file starts before its first frame.
};

/// Pass a reader's format to a writer, and the new file has the old one's properties.
struct VideoFormat {
    Extent extent;              ///< After any rotation that the file asks for.
    Ratio rate{60, 1};          ///< Frames a second; the usual rate, where it varies.
    Ratio pixel_shape{};        ///< Width over height; 0 if unknown.
    int bits = 8;               ///< Above 8, frames are `Rgba16`.
    std::string chroma = "420"; ///< Chroma subsampling: "420", "422" or "444".
    bool alpha = false;
    VideoColours colours{};
    Sound sound{};
    Index frames = 0;      ///< About how many there are.
    double seconds = 0;    ///< Until the last of them ends; 0 if unknown.
    std::string created{}; ///< As in 2020-05-06T07:08:09Z; empty if unknown.
    /// All else that the file has, such as "subtitle track". A writer names what it did not keep.
    std::vector<std::string> extras{};
};

struct VideoFrame {
    Photo photo;
    double time = 0; ///< Seconds after the first frame.
};

/// Gives every frame once, upright, as RGBA and at the first one's size. Throws `bad_input` for a
/// bad file, `unavailable` without ffmpeg, and `io_failed` if that dies.
class VideoReader {
public:
    explicit VideoReader(const Path& path, Notify notify = print_notice);
    VideoReader(VideoReader&&) noexcept;
    VideoReader& operator=(VideoReader&&) noexcept;
    ~VideoReader();

    const VideoFormat& format() const;
    /// Takes the next frame, and reuses the memory of the old. False after the last.
    [[nodiscard]] bool read(VideoFrame& frame);
    /// Whether `read` would return at once. Waits up to `seconds` for the next frame.
    bool ready(double seconds = 0) const;
    /// Goes back to the first frame. Throws `bad_input` if the file is no longer the same.
    void rewind();

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

/// Writes H.264, or VP9 into .webm. The file appears at `finish`, or not at all. Throws
/// `unavailable` without ffmpeg, and `io_failed` if that fails or dies, or the file does not
/// decode.
class VideoWriter {
public:
    VideoWriter(const Path& path, const VideoFormat& format, const Notify& notify = print_notice);
    VideoWriter(VideoWriter&&) noexcept;
    VideoWriter& operator=(VideoWriter&&) noexcept;
    ~VideoWriter();

    /// Copies a frame of RGBA, top row first. Without a time, it follows the last at the rate.
    /// Times count from the first frame's, which must be 0 if there is sound to keep in step.
    void write(std::span<const std::byte> pixels, std::optional<double> time = {});
    Index frames() const;

    /// `early` says that frames were left out at the end, so that the sound must stop too.
    void finish(bool early = false);

private:
    struct State;
    State& state() const;

    std::unique_ptr<State> state_;
};

/// Throws `bad_usage` unless a `VideoWriter` takes this name.
void check_video_name(const Path& path);

} // namespace baton
