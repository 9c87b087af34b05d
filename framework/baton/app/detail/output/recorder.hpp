// Records frames to a video file.
#pragma once

#include <baton/gl/buffer.hpp>
#include <baton/gl/framebuffer.hpp>
#include <baton/io/video.hpp>

#include <array>

namespace baton::detail {

/// Writes 60 frames a second. Each is read two frames after it was drawn, so GL is not stalled.
class Recorder {
public:
    Recorder(const gl::Context& context, IVec2 size, const Path& path);

    /// A picture of another size is scaled to fit, between black bars.
    void add(const gl::Framebuffer& picture);
    void finish();

private:
    struct Slot {
        std::optional<gl::Buffer> pixels;
        std::optional<gl::Fence> download_done;
    };

    void write_oldest();

    VideoWriter writer_;
    gl::Framebuffer letterboxed_;
    std::array<Slot, 3> ring_;
    Index added_ = 0;
};

} // namespace baton::detail
