#include "sharing.hpp"

#include <glad/gl.h>

namespace baton::test {

void OnEachRoute::SetUp() {
    const std::optional<Device> device = open_or_skip(GetParam().backend);
    if (!device) return;
    headless_.emplace();
    try {
        interop_.emplace(context(), *device, GetParam().route);
        queue_.emplace(*device);
    } catch (const Error& error) {
        skip_without_gpu(error.what());
    }
}

void gl_read(const AnySharedBuffer& buffer, void* to) {
    glGetNamedBufferSubData(buffer.id(), GLintptr(buffer.offset()),
                            GLsizeiptr(buffer.size() * buffer.element_bytes()), to);
}

void gl_write(const AnySharedBuffer& buffer, const void* from) {
    glNamedBufferSubData(buffer.id(), GLintptr(buffer.offset()),
                         GLsizeiptr(buffer.size() * buffer.element_bytes()), from);
}

std::vector<Uint32> pixels_of(const gl::Texture& texture) {
    std::vector<Uint32> pixels(texture.shape().extent.count());
    texture.download({}, pixels.data());
    return pixels;
}

} // namespace baton::test
