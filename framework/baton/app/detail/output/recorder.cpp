#include <baton/app/detail/output/recorder.hpp>

#include <glad/gl.h>

namespace baton::detail {

Recorder::Recorder(const gl::Context& context, IVec2 size, const Path& path)
    : writer_(path, {.extent = size}), fitted_(context, size, {.label = "recording"}) {
    for (Slot& slot : ring_)
        slot.pixels.emplace(context, fitted_.colour().shape().part_bytes(0), gl::Buffer::Home::host,
                            "recording");
}

void Recorder::add(const gl::Framebuffer& picture) {
    const IVec2 from = picture.size(), room = fitted_.size();
    const Vec2 ratio = Vec2(room) / Vec2(from);
    const IVec2 size(Vec2(from) * min(ratio.x, ratio.y) + 0.5f), low = (room - size) / 2;
    if (size != room) fitted_.clear({0, 0, 0, 1});
    // Upside down, since a video starts with its top row.
    glBlitNamedFramebuffer(picture.id(), fitted_.id(), 0, 0, from.x, from.y, low.x, low.y + size.y,
                           low.x + size.x, low.y, GL_COLOR_BUFFER_BIT,
                           size == from ? GL_NEAREST : GL_LINEAR);

    Slot& slot = ring_[added_++ % ring_.size()];
    fitted_.colour().download({}, nullptr, slot.pixels->id());
    slot.arrival.emplace(fitted_.context());
    if (added_ - writer_.frames() == ring_.size()) write_oldest();
}

void Recorder::write_oldest() {
    const Slot& slot = ring_[writer_.frames() % ring_.size()];
    slot.arrival->wait();
    writer_.write({slot.pixels->data(), slot.pixels->bytes()});
}

void Recorder::finish() {
    while (writer_.frames() < added_) write_oldest();
    writer_.finish();
}

} // namespace baton::detail
