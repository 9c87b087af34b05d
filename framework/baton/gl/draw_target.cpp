#include <baton/gl/draw_target.hpp>

#include <baton/gl/api.hpp>

namespace baton::gl {

DrawTarget::DrawTarget(unsigned framebuffer, int width, int height)
    : framebuffer_(get_integer(GL_DRAW_FRAMEBUFFER_BINDING)),
      scissor_(glIsEnabled(GL_SCISSOR_TEST)), viewport_(get_viewport()) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
}

DrawTarget::~DrawTarget() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    glViewport(viewport_.x, viewport_.y, viewport_.z, viewport_.w);
    set_enabled(GL_SCISSOR_TEST, scissor_);
}

} // namespace baton::gl
