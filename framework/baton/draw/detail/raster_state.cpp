#include <baton/draw/detail/raster_state.hpp>

#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

namespace baton::detail {
namespace {

constexpr std::array<GLenum, 16> disabled_capabilities{
    GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP,  GL_DITHER,
    GL_DEPTH_CLAMP,      GL_POLYGON_SMOOTH,     GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_CLIP_DISTANCE0,   GL_CLIP_DISTANCE1,     GL_CLIP_DISTANCE2,  GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,   GL_CLIP_DISTANCE5,     GL_CLIP_DISTANCE6,  GL_CLIP_DISTANCE7};

} // namespace

DefaultRasterState::DefaultRasterState()
    : depth_function_(gl::get_integer(GL_DEPTH_FUNC)),
      clip_origin_(gl::get_integer(GL_CLIP_ORIGIN)),
      clip_depth_(gl::get_integer(GL_CLIP_DEPTH_MODE)),
      depth_mask_(gl::get_integer(GL_DEPTH_WRITEMASK)), scissor_(glIsEnabled(GL_SCISSOR_TEST)) {
    for (std::size_t i = 0; i < disabled_capabilities.size(); ++i) {
        enabled_[i] = glIsEnabled(disabled_capabilities[i]);
        if (enabled_[i]) glDisable(disabled_capabilities[i]);
    }
    glGetBooleani_v(GL_COLOR_WRITEMASK, 0, colour_mask_.data());
    glGetIntegerv(GL_POLYGON_MODE, polygon_mode_.data());
    glColorMaski(0, true, true, true, true);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDepthFunc(GL_ALWAYS);
    glDepthMask(true);
    glClipControl(GL_LOWER_LEFT, clip_depth_);
}

DefaultRasterState::~DefaultRasterState() {
    for (std::size_t i = 0; i < disabled_capabilities.size(); ++i)
        gl::set_enabled(disabled_capabilities[i], enabled_[i]);
    gl::set_enabled(GL_SCISSOR_TEST, scissor_);
    const auto [red, green, blue, alpha] = colour_mask_;
    glColorMaski(0, red, green, blue, alpha);
    glPolygonMode(GL_FRONT_AND_BACK, polygon_mode_[0]);
    glDepthFunc(depth_function_);
    glDepthMask(depth_mask_);
    glClipControl(clip_origin_, clip_depth_);
}

} // namespace baton::detail
