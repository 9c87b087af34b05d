#include <baton/gl/room.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/api.hpp>

namespace baton::gl {

bool could_hold(const Context& context, Index bytes, Buffer::Home home) {
    constexpr Index worth_checking = 64 << 20;
    constexpr GLenum free_video_kibibytes = 0x9049;
    // What the GPU has no room for, GL keeps on the host.
    if (bytes < worth_checking || bytes <= available_host_memory()) return true;
    return home == Buffer::Home::gpu && context.has_extension("GL_NVX_gpu_memory_info") &&
           bytes / 1024 <= Index(get_integer(free_video_kibibytes));
}

void allocate_buffer(const Object& buffer, Index bytes, Buffer::Home home,
                     const std::function<bool()>& allocate) {
    if (could_hold(buffer.context(), bytes, home)) {
        // Not by glGetError, which would take an error that the host has yet to read.
        if (allocate() && buffer_bytes(buffer.id()) == bytes) return;
        glGetError(); // This one is ours.
    }
    throw Error{Errc::out_of_memory, "create buffer", buffer.label(),
                "GL has no room for " + format_bytes(double(bytes))};
}

} // namespace baton::gl
