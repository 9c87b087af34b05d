#include <baton/gl/buffer.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/api.hpp>

namespace baton::gl {

Buffer::Buffer(const Context& context, Index bytes, Home home, std::string label)
    : Object(context, Kind::buffer, std::move(label)), bytes_(bytes) {
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT;
    constexpr GLbitfield stays_mapped = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const auto size = static_cast<GLsizeiptr>(bytes);
    glNamedBufferStorage(id(), size, nullptr,
                         GL_DYNAMIC_STORAGE_BIT |
                             (home == Home::host ? stays_mapped | GL_CLIENT_STORAGE_BIT : 0));
    if (home == Home::host)
        data_ = static_cast<std::byte*>(glMapNamedBufferRange(id(), 0, size, stays_mapped));
    // Not by glGetError, which would take an error that the host has yet to read.
    if (buffer_bytes(id()) != bytes || (home == Home::host && !data_)) {
        glGetError(); // This one is ours.
        throw Error{Errc::out_of_memory, "create buffer", this->label(),
                    "GL has no room for " + format_bytes(double(bytes))};
    }
}

Index buffer_bytes(unsigned id) {
    GLint64 bytes = 0;
    if (glIsBuffer(id)) glGetNamedBufferParameteri64v(id, GL_BUFFER_SIZE, &bytes);
    return Index(bytes);
}

} // namespace baton::gl
