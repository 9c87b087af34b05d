#include <baton/interop/detail/routes/imported_memory.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/current.hpp>

#include <glad/gl.h>

namespace baton::detail {
namespace {

constexpr GLenum device_uuid = 0x9597, opaque_descriptor = 0x9586;

/// Not through glad, which would load only the extensions of the first context that it saw.
template <class... Arguments> void call_extension(const char* name, Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(gl::function_address(name))(arguments...);
}

} // namespace

void require_import_from(const gl::Context& context, const std::array<char, 16>& uuid) {
    if (!context.has_extension("GL_EXT_memory_object_fd"))
        throw Error{Errc::unsupported, "import memory", "", "GL lacks GL_EXT_memory_object_fd"};
    std::array<char, 16> own{};
    call_extension("glGetUnsignedBytei_vEXT", device_uuid, GLuint{0}, own.data());
    if (own != uuid) throw Error{Errc::unsupported, "import memory", "", "GL is on another device"};
}

ImportedMemory::ImportedMemory(const gl::Context& context, int descriptor, Index bytes,
                               std::string label)
    : context_(context), label_(std::move(label)),
      name_(new GLuint{}, [context](const GLuint* name) {
          if (context.is_current()) call_extension("glDeleteMemoryObjectsEXT", GLsizei{1}, name);
          delete name;
      }) {
    call_extension("glCreateMemoryObjectsEXT", GLsizei{1}, name_.get());
    call_extension("glImportMemoryFdEXT", *name_, GLuint64{bytes}, opaque_descriptor, descriptor);
    // Detects failure without glGetError, which could clear a host error. The import itself may
    // still have succeeded, and then GL owns the descriptor, so it is never closed here.
    buffer(0, bytes);
}

gl::Object ImportedMemory::buffer(Index offset, Index bytes) const {
    gl::Object made{context_, gl::Object::Kind::buffer, label_};
    call_extension("glNamedBufferStorageMemEXT", made.id(), GLsizeiptr(bytes), *name_,
                   GLuint64{offset});
    if (gl::buffer_bytes(made.id()) == bytes) return made;
    glGetError(); // Clears the error that we caused.
    throw Error{Errc::gl_failed, "import memory for", label_, "GL refused it"};
}

} // namespace baton::detail
