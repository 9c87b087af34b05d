#include <baton/gl/draw_target.hpp>

#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

namespace baton::gl {

DrawTarget::DrawTarget(const Context& context, unsigned framebuffer, IVec2 size)
    : context_(context) {
    context.require("bind a framebuffer");
    framebuffer_ = get_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    scissor_ = glIsEnabled(GL_SCISSOR_TEST);
    viewport_ = get_viewport();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
    glDisable(GL_SCISSOR_TEST);
}

DrawTarget::DrawTarget(const Context& context, unsigned framebuffer, IVec4 viewport, IVec4 scissor)
    : DrawTarget(context, framebuffer, {}) {
    glGetIntegerv(GL_SCISSOR_BOX, &scissor_box_.emplace().x);
    glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
    glScissor(scissor.x, scissor.y, scissor.z, scissor.w);
    glEnable(GL_SCISSOR_TEST);
}

DrawTarget::~DrawTarget() {
    if (!context_.is_current()) return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glViewport(viewport_.x, viewport_.y, viewport_.z, viewport_.w);
    set_enabled(GL_SCISSOR_TEST, scissor_);
    if (const auto box = scissor_box_) glScissor(box->x, box->y, box->z, box->w);
}

} // namespace baton::gl
