#include <baton/draw/canvas.hpp>

#include <baton_shaders.hpp>

namespace baton {

Canvas::Canvas(const gl::Context& context, IVec2 size)
    : scene_(context, size, {.label = "scene", .format = format_of<Rgba16f>, .depth = true}),
      picture_(context, size, {.label = "picture"}) {
    // Down to some ten rows, so that the glow covers the same share of any size of picture.
    for (IVec2 level = (size + 3) / 4; glow_.empty() || level.y >= 8; level = (level + 1) / 2)
        glow_.emplace_back(context, level,
                           gl::FramebufferOptions{.label = "glow", .format = format_of<Rgba16f>});
    scene_.clear({});
}

void Canvas::spread_glow(Painter& painter) const {
    const auto stage = painter.interop().time_gl("bloom");
    const gl::Program& blur = painter.fill_program(shaders::blur_frag);
    const auto pass = [&](const gl::Framebuffer& from, const gl::Framebuffer& to, gl::Blend blend) {
        const gl::DrawTarget target = to.bind();
        painter.fill(blur, {from.colour()}, blend);
    };
    blur.set("reach", 1.0f);
    blur.set("opacity", 1.0f);
    for (Index i = 0; i < glow_.size(); ++i)
        pass(i == 0 ? scene_ : glow_[i - 1], glow_[i], gl::Blend::none);
    // Each size keeps part of its own light and takes the rest from the wider ones.
    blur.set("reach", 0.6f);
    blur.set("opacity", 0.7f);
    for (Index i = glow_.size() - 1; i > 0; --i) pass(glow_[i], glow_[i - 1], gl::Blend::over);
}

void Canvas::develop(Painter& painter, const Look& look) const {
    const bool glows = look.develop && look.bloom > 0;
    if (glows) spread_glow(painter);
    const gl::DrawTarget target = picture_.bind();
    if (!look.develop) return painter.draw_image(scene_.colour(), "develop");

    const auto stage = painter.interop().time_gl("develop");
    const gl::Program& program = painter.fill_program(shaders::develop_frag);
    program.set("exposure", look.exposure);
    program.set("bloom", glows ? look.bloom : 0);
    painter.fill(program, {scene_.colour(), glow_[0].colour()});
}

} // namespace baton
