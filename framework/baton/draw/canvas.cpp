#include <baton/draw/canvas.hpp>

#include <baton/draw/detail/raster_state.hpp>
#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

#include <glad/gl.h>

namespace baton {
namespace {

/// develop.glsl with edge smoothing compiled in, since llvmpipe pays for both sides of a branch.
/// The definition is replaced where it stands, so that errors keep their line numbers.
const Source& smoothing_develop_glsl() {
    static const std::string text = [] {
        constexpr std::string_view off = "#define SMOOTH_EDGES 0", on = "#define SMOOTH_EDGES 1";
        std::string shader{shaders::develop_glsl.text()};
        return shader.replace(shader.find(off), off.size(), on);
    }();
    static const Source source{shaders::develop_glsl.name(), text};
    return source;
}

gl::Framebuffer make_scene(const gl::Context& context, IVec2 size) {
    return {context, size, {.label = "scene", .format = format_of<Rgba16f>, .depth = true}};
}

gl::Framebuffer make_picture(const gl::Context& context, IVec2 size) {
    return {context, size, {.label = "picture"}};
}

/// Halves down to about ten rows, so that the bloom covers the same fraction of any size of
/// picture.
std::vector<gl::Framebuffer> make_bloom_levels(const gl::Context& context, IVec2 size) {
    std::vector<gl::Framebuffer> levels;
    for (IVec2 level = (size + 3) / 4; levels.empty() || level.y >= 8; level = (level + 1) / 2)
        levels.emplace_back(context, level,
                            gl::FramebufferOptions{.label = "glow", .format = format_of<Rgba16f>});
    return levels;
}

} // namespace

Canvas::Scene::Scene(const gl::Context& context, IVec2 size)
    : Framebuffer(make_scene(context, size)), clear_(shaders::clear_glsl) {}

void Canvas::Scene::resize(IVec2 size) {
    Framebuffer::operator=(make_scene(context(), size));
}

void Canvas::Scene::clear(Vec4 colour) const {
    clear_colour(colour);
    clear_depth();
}

void Canvas::Scene::clear_colour(Vec4 colour) const {
    context().require("clear", label());
    const gl::DrawTarget whole = bind();
    if (clear_.dispatch(context(), {}, colour)) return;
    const detail::DefaultRasterState default_state;
    const gl::DrawState writable{0, 0, gl::Blend::none, false};
    glClearBufferfv(GL_COLOR, 0, &colour.x);
}

void Canvas::Scene::clear_depth() const {
    const gl::DrawTarget whole = bind();
    const gl::DrawState writable{0, 0, gl::Blend::none, false};
    constexpr float farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

Canvas::Canvas(const gl::Context& context, IVec2 size)
    : scene_(context, size), picture_(make_picture(context, size)),
      bloom_levels_(make_bloom_levels(context, size)), blur_(shaders::blur_glsl),
      develop_(shaders::develop_glsl), develop_smoothed_(smoothing_develop_glsl()),
      undeveloped_(shaders::undeveloped_glsl) {
    scene_.clear({});
}

void Canvas::resize(IVec2 size) {
    if (size == this->size()) return;
    gl::Framebuffer picture = make_picture(scene_.context(), size);
    std::vector<gl::Framebuffer> bloom_levels = make_bloom_levels(scene_.context(), size);
    scene_.resize(size);
    picture_ = std::move(picture);
    bloom_levels_ = std::move(bloom_levels);
    scene_.clear({});
}

void Canvas::blur_bloom(Painter& painter) const {
    const auto stage = painter.interop().time_gl("bloom");
    const auto pass = [&](const gl::Framebuffer& from, const gl::Framebuffer& to, float radius,
                          float opacity) {
        const gl::DrawTarget target = to.bind();
        blur_.run(painter, {from.colour()}, {radius, opacity, 0, 0},
                  opacity < 1 ? gl::Blend::over : gl::Blend::none);
    };
    for (Index i = 0; i < bloom_levels_.size(); ++i)
        pass(i == 0 ? scene_ : bloom_levels_[i - 1], bloom_levels_[i], 1, 1);
    // Upsample: each level keeps part of its own light, and takes the rest from the blurrier ones.
    for (Index i = bloom_levels_.size() - 1; i > 0; --i)
        pass(bloom_levels_[i], bloom_levels_[i - 1], 0.6f, 0.7f);
}

void Canvas::develop(Painter& painter, const Look& look) const {
    const bool has_bloom = look.develop && look.bloom > 0;
    if (has_bloom) blur_bloom(painter);
    const gl::DrawTarget target = picture_.bind();
    const auto stage = painter.interop().time_gl("develop");
    detail::PixelPass& pass = !look.develop       ? undeveloped_
                              : look.smooth_edges ? develop_smoothed_
                                                  : develop_;
    pass.run(painter, {scene_.colour(), bloom_levels_[0].colour()},
             {look.exposure, has_bloom ? look.bloom : 0, 0, 0});
}

} // namespace baton
