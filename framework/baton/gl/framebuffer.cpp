#include <baton/gl/framebuffer.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/internal/state.hpp>
#include <baton/gl/internal/storage.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton::gl {

Framebuffer::Framebuffer(const Context& context, IVec2 size, const FramebufferOptions& options)
    : Object(context, Kind::framebuffer, options.label), size_(size),
      colour_(context, {options.format, size}, options.label) {
    glNamedFramebufferTexture(id(), GL_COLOR_ATTACHMENT0, colour_.id(), 0);
    if (options.depth) {
        depth_.emplace(context, Kind::renderbuffer, options.label);
        const StorageRequest request{"create framebuffer", Extent{size}.count() * sizeof(float),
                                     fmt::format("{}x{} of depth", size.x, size.y)};
        allocate_storage(*this, request, [&, depth = depth_->id()] {
            glNamedRenderbufferStorage(depth, GL_DEPTH_COMPONENT32F, size.x, size.y);
            GLint width = 0;
            glGetNamedRenderbufferParameteriv(depth, GL_RENDERBUFFER_WIDTH, &width);
            return width != 0;
        });
        glNamedFramebufferRenderbuffer(id(), GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_->id());
    }
    if (const GLenum status = glCheckNamedFramebufferStatus(id(), GL_DRAW_FRAMEBUFFER);
        status != GL_FRAMEBUFFER_COMPLETE)
        throw Error{Errc::gl_failed, "create framebuffer", label(),
                    fmt::format("GL calls it incomplete ({:#x})", status)};
}

void Framebuffer::clear(Vec4 colour) const {
    context().require("clear", label());
    const DrawTarget whole = bind();
    const DrawState writable{0, 0, Blend::none, false};
    constexpr float farthest = 1;
    std::array<GLboolean, 4> mask{};
    glGetBooleani_v(GL_COLOR_WRITEMASK, 0, mask.data());
    glColorMaski(0, true, true, true, true);
    glClearBufferfv(GL_COLOR, 0, &colour.x);
    glColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    if (depth_) glClearBufferfv(GL_DEPTH, 0, &farthest);
}

} // namespace baton::gl
