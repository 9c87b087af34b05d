#include <baton/app/detail/output/recorder.hpp>

#include <glad/gl.h>

namespace baton::detail {

Recorder::Recorder(const gl::Context& context, IVec2 size, const Path& path)
    : writer_(path, {.extent = size}), letterboxed_(context, size, {.label = "recording"}) {
    for (Slot& slot : ring_)
        slot.pixels.emplace(context, letterboxed_.colour().shape().part_bytes(0),
                            gl::Buffer::Home::host, "recording");
}

void Recorder::add(const gl::Framebuffer& picture) {
    const IVec2 from = picture.size(), video_size = letterboxed_.size();
    const Vec2 ratio = Vec2(video_size) / Vec2(from);
    const IVec2 size(Vec2(from) * min(ratio.x, ratio.y) + 0.5f), corner = (video_size - size) / 2;
    if (size != video_size) letterboxed_.clear({0, 0, 0, 1});
    // Upside down, since a video starts with its top row.
    glBlitNamedFramebuffer(picture.id(), letterboxed_.id(), 0, 0, from.x, from.y, corner.x,
                           corner.y + size.y, corner.x + size.x, corner.y, GL_COLOR_BUFFER_BIT,
                           size == from ? GL_NEAREST : GL_LINEAR);

    Slot& slot = ring_[added_++ % ring_.size()];
    letterboxed_.colour().download({}, nullptr, slot.pixels->id());
    slot.download_done.emplace(letterboxed_.context());
    if (added_ - writer_.frames() == ring_.size()) write_oldest();
}

void Recorder::write_oldest() {
    const Slot& slot = ring_[writer_.frames() % ring_.size()];
    slot.download_done->wait();
    writer_.write({slot.pixels->data(), slot.pixels->bytes()});
}

void Recorder::finish() {
    while (writer_.frames() < added_) write_oldest();
    writer_.finish();
}

} // namespace baton::detail
