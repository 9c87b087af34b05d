#include <baton/interop/detail/routes/ring_cuda.hpp>

#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/current.hpp>

#include <glad/gl.h>

namespace baton::detail {
namespace {

constexpr Index alignment = 4096;

cuda::ExportableMemory allocate_for(const gl::Context& context, const Device& device, Index bytes,
                                    const std::string& label) {
    require_import_from(context, device.cuda().device().uuid());
    return {device.cuda(), bytes, label};
}

} // namespace

Ring::Ring(const gl::Context& context, const Device& device, Index slot_bytes, Index depth,
           const std::string& label)
    : depth_(depth), stride_(divide_up(slot_bytes + sizeof(Uint32), alignment) * alignment),
      memory_(allocate_for(context, device, bytes_of(stride_, depth, label), label)),
      imported_(context, memory_.export_descriptor(), memory_.bytes(), label) {
    Queue queue{device};
    for (Index slot = 0; slot < depth; ++slot) buffers_.push_back(import_verified(queue, slot));
}

Ring::~Ring() {
    if (!gl::exiting()) glFinish(); // GL may still be reading what is about to be freed.
}

// With driver 580, some imported buffers, often the 32nd, silently get other memory than they ask
// for.
gl::Object Ring::import_verified(Queue& queue, Index slot) const {
    const Uint32 tag = 0xba700000 + Uint32(slot);
    queue.implementation().copy(&tag, data(slot) + tag_offset(), sizeof tag, memory_.label());
    queue.finish();
    std::vector<gl::Object> rejected; // Kept alive, or the next would get the same memory.
    while (rejected.size() < 64) {
        gl::Object buffer = imported_.buffer(slot * stride_, stride_);
        // Read through a small buffer, as a direct read would bring the whole slot to the host.
        const gl::Buffer word{buffer.context(), sizeof tag, gl::Buffer::Home::gpu};
        glCopyNamedBufferSubData(buffer.id(), word.id(), GLintptr(tag_offset()), 0, sizeof tag);
        Uint32 seen = 0;
        glGetNamedBufferSubData(word.id(), 0, sizeof seen, &seen);
        if (seen == tag) return buffer;
        rejected.push_back(std::move(buffer));
    }
    throw Error{Errc::gl_failed, "import memory for", memory_.label(),
                "GL does not see what the device writes"};
}

std::byte* Ring::data(Index slot) const {
    return static_cast<std::byte*>(memory_.data()) + slot % depth_ * stride_;
}

void Ring::mark_written(Index slot) const {
    // GL keeps a host copy of a buffer that has been read back, until GL itself writes to it.
    glClearNamedBufferSubData(id(slot), GL_R32UI, GLintptr(tag_offset()), sizeof(Uint32),
                              GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
}

} // namespace baton::detail
