#include <baton/gl/buffer.hpp>

#include <baton/gl/internal/storage.hpp>

#include <glad/gl.h>

namespace baton::gl {

Buffer::Buffer(const Context& context, Index bytes, Home home, std::string label)
    : Object(context, Kind::buffer, std::move(label)), bytes_(bytes) {
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
    constexpr GLbitfield stays_mapped = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(bytes);
    allocate_storage(*this, {.action = "create buffer", .bytes = bytes, .home = home}, [&] {
        glNamedBufferStorage(id(), size, nullptr,
                             GL_DYNAMIC_STORAGE_BIT |
                                 (home == Home::host ? stays_mapped | GL_CLIENT_STORAGE_BIT : 0));
        if (home == Home::host)
            data_ = static_cast<std::byte*>(glMapNamedBufferRange(id(), 0, size, stays_mapped));
        return buffer_bytes(id()) == bytes && (home == Home::gpu || data_);
    });
}

Index buffer_bytes(unsigned id) {
    GLint64 bytes = 0;
    if (glIsBuffer(id)) glGetNamedBufferParameteri64v(id, GL_BUFFER_SIZE, &bytes);
    return Index(bytes);
}

} // namespace baton::gl
