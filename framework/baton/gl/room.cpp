#include <baton/gl/room.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/api.hpp>

namespace baton::gl {
namespace {

bool could_hold(const Context& context, const Room& room) {
    constexpr Index worth_checking = 64 << 20;
    constexpr GLenum free_video_kibibytes = 0x9049;
    // What the GPU has no room for, GL keeps on the host.
    if (room.bytes < worth_checking || room.bytes <= available_host_memory()) return true;
    return room.home == Buffer::Home::gpu && context.has_extension("GL_NVX_gpu_memory_info") &&
           room.bytes / 1024 <= Index(get_integer(free_video_kibibytes));
}

} // namespace

void take_room(const Object& object, const Room& room, const std::function<bool()>& allocate) {
    if (could_hold(object.context(), room)) {
        // Not judged by glGetError, which would take an error that the host has yet to read.
        if (allocate()) return;
        glGetError(); // This one is ours.
    }
    throw Error{Errc::out_of_memory, room.action, object.label(),
                "GL has no room for " +
                    (room.size.empty() ? format_bytes(double(room.bytes)) : room.size)};
}

} // namespace baton::gl
