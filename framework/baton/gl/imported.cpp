#include <baton/gl/imported.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/api.hpp>
#include <baton/gl/buffer.hpp>

#include <EGL/egl.h>
#include <unistd.h>

namespace baton::gl {
namespace {

constexpr GLenum device_uuid = 0x9597, opaque_descriptor = 0x9586;

/// libOpenGL exports no extensions. The addresses that EGL gives serve GLX contexts too.
template <class... Arguments> void call_extension(const char* name, Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(eglGetProcAddress(name))(arguments...);
}

} // namespace

void require_import_from(const Context& context, const std::array<char, 16>& uuid) {
    if (!context.has_extension("GL_EXT_memory_object_fd"))
        throw Error{Errc::unsupported, "import memory", "", "GL lacks GL_EXT_memory_object_fd"};
    std::array<char, 16> own{};
    call_extension("glGetUnsignedBytei_vEXT", device_uuid, GLuint{0}, own.data());
    if (own != uuid) throw Error{Errc::unsupported, "import memory", "", "GL is on another device"};
}

ImportedBuffers::ImportedBuffers(const Context& context, int descriptor, const Layout& layout,
                                 const std::string& label)
    : memory_(new GLuint{}, [](const GLuint* name) {
          call_extension("glDeleteMemoryObjectsEXT", GLsizei{1}, name);
          delete name;
      }) {
    call_extension("glCreateMemoryObjectsEXT", GLsizei{1}, memory_.get());
    call_extension("glImportMemoryFdEXT", *memory_, GLuint64{layout.total_bytes}, opaque_descriptor,
                   descriptor);
    for (Index i = 0; i < layout.count; ++i) {
        const GLuint name = buffers_.emplace_back(context, Object::Kind::buffer, label).id();
        call_extension("glNamedBufferStorageMemEXT", name, GLsizeiptr(layout.buffer_bytes),
                       *memory_, GLuint64{i * layout.stride});
        if (buffer_bytes(name) == layout.buffer_bytes) continue;
        glGetError();                  // Ours, so the host should not find it.
        if (i == 0) close(descriptor); // Only an import that works takes it.
        throw Error{Errc::gl_failed, "import memory for", label, "GL refused it"};
    }
    glFinish(); // GL may clear the memory, which must not come after the first write to it.
}

} // namespace baton::gl
