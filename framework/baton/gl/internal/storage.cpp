#include <baton/gl/internal/storage.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

namespace baton::gl::inline internal {
namespace {

bool could_hold(const Context& context, const StorageRequest& request) {
    // What does not fit on the GPU, GL keeps on the host.
    if (detail::fits_in_host_memory(request.bytes)) return true;
    return request.home == Buffer::Home::gpu && context.has_extension("GL_NVX_gpu_memory_info") &&
           request.bytes / 1024 <=
               Index(get_integer(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX));
}

} // namespace

void allocate_storage(const Object& object, const StorageRequest& request,
                      const std::function<bool()>& allocate) {
    if (could_hold(object.context(), request)) {
        // Failure is not detected by glGetError, which would clear an error that the host has yet
        // to read.
        if (allocate()) return;
        glGetError(); // Clears the error that we caused.
    }
    throw Error{Errc::out_of_memory, request.action, object.label(),
                "GL has no room for " +
                    (request.size.empty() ? format_bytes(double(request.bytes)) : request.size)};
}

} // namespace baton::gl::inline internal
