#include <baton/draw/detail/depth_copy.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

namespace baton::detail {

bool can_copy_depths() {
    return gl::get_integer(GL_SAMPLE_BUFFERS) == 0;
}

bool copy_depths(IVec4 viewport, SharedBuffer<float>& depths) {
    const GLint framebuffer = gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLint kind = GL_NONE;
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER,
                                          framebuffer == 0 ? GL_DEPTH : GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind == GL_NONE) return false;
    if (!can_copy_depths())
        throw Error{Errc::unsupported, "draw", "sprites",
                    "kernels cannot test against multisampled depth; use the GL path"};
    depths.resize({viewport.z, viewport.w});
    const GLint before = gl::get_integer(GL_READ_FRAMEBUFFER_BINDING);
    const gl::TightPixels tight{gl::TightPixels::from_gl, depths.id()};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(viewport.x, viewport.y, viewport.z, viewport.w, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, before);
    return true;
}

} // namespace baton::detail
