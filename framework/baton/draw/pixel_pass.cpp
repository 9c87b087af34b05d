#include <baton/draw/pixel_pass.hpp>

#include <baton/gl/internal/inspect.hpp>
#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>

namespace baton::detail {
namespace {

constexpr int group_width = 16, group_height = 8; // As in pixel_pass.comp.

struct ImageTarget {
    GLuint texture;
    GLenum format;
    IVec2 size;
};

/// Whether a draw would fill the first attachment of a framebuffer object, and touch no other.
bool draws_only_to_first_attachment() {
    for (int i = gl::get_integer(GL_MAX_DRAW_BUFFERS) - 1; i > 0; --i)
        if (gl::get_integer(GL_DRAW_BUFFER0 + i) != GL_NONE) return false;
    IVec4 mask{};
    glGetIntegerv(GL_COLOR_WRITEMASK, &mask.x);
    return gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0 && mask == IVec4(1) &&
           gl::get_integer(GL_CLIP_ORIGIN) == GL_LOWER_LEFT &&
           gl::get_integer(GL_DRAW_BUFFER0) == GL_COLOR_ATTACHMENT0;
}

/// The current framebuffer's colour texture, if image stores to it would equal a draw.
std::optional<ImageTarget> storable_target() {
    if (!draws_only_to_first_attachment()) return {};
    const auto attached = [](GLenum name) {
        GLint value = 0;
        glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name,
                                              &value);
        return value;
    };
    if (attached(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE ||
        attached(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) != 0)
        return {};
    const auto texture = GLuint(attached(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    const auto level = [&](GLenum name) {
        GLint value = 0;
        glGetTextureLevelParameteriv(texture, 0, name, &value);
        return value;
    };
    const ImageTarget target{texture,
                             GLenum(level(GL_TEXTURE_INTERNAL_FORMAT)),
                             {level(GL_TEXTURE_WIDTH), level(GL_TEXTURE_HEIGHT)}};
    // A mutable texture may lack the levels that its filter needs, and GL then drops every store.
    if (gl::is_mutable(texture) || gl::target_of(texture) != gl::Target::texture_2d ||
        (target.format != GL_RGBA16F && target.format != GL_RGBA8))
        return {};
    return target;
}

/// Whether GL must choose a mip level, or between two filters. It does so from derivatives, which
/// only a fragment shader has.
bool needs_derivatives(Sampled sampled) {
    GLint min_filter = 0, mag_filter = 0;
    glGetTextureParameteriv(sampled.texture->id(), GL_TEXTURE_MIN_FILTER, &min_filter);
    glGetTextureParameteriv(sampled.texture->id(), GL_TEXTURE_MAG_FILTER, &mag_filter);
    return min_filter != mag_filter;
}

/// Binds image unit 0, and puts the host's binding back afterwards.
class BoundImage {
public:
    explicit BoundImage(const ImageTarget& target) {
        constexpr std::array<GLenum, 6> names{GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                              GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                              GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};
        for (Index i = 0; i < names.size(); ++i) glGetIntegeri_v(names[i], 0, &old_[i]);
        glBindImageTexture(0, target.texture, 0, GL_FALSE, 0, GL_READ_WRITE, target.format);
    }
    BoundImage(const BoundImage&) = delete;
    BoundImage& operator=(const BoundImage&) = delete;
    ~BoundImage() {
        const auto [name, level, layered, layer, access, format] = old_;
        glBindImageTexture(0, name, level, layered != 0, layer, access, format);
    }

private:
    std::array<GLint, 6> old_{};
};

/// Appends a `main` to a pass's shader. Nothing goes before the shader, so errors in it have the
/// line numbers of its file. There is no `#line`, since Mesa ignores its source number and would
/// blame the shader's lines for errors in the `main`.
std::string with_main(const Source& shader, const Source& entry, std::string_view definition = {}) {
    return fmt::format("{}\n{}\n{}", with_includes(shader), definition, entry.text());
}

/// The pixels that a draw would touch: the lowest corner, and the one past the highest.
std::array<IVec2, 2> drawn_pixels(IVec4 viewport, IVec2 target_size) {
    IVec4 scissor = viewport;
    if (glIsEnabled(GL_SCISSOR_TEST)) glGetIntegerv(GL_SCISSOR_BOX, &scissor.x);
    const auto end = [](IVec4 box) { return box.xy() + IVec2{box.z, box.w}; };
    const IVec2 first = max(max(viewport.xy(), scissor.xy()), IVec2(0));
    return {first, max(min(min(end(viewport), end(scissor)), target_size), first)};
}

PixelPass::Inputs inputs_of(std::vector<Sampled> textures, Vec4 settings, gl::Blend blend) {
    return {std::move(textures), {}, blend, [=](const gl::Program& program) {
                program.set("settings", settings);
            }};
}

} // namespace

std::string with_includes(const Source& shader) {
    std::string text{shader.text()};
    for (const Source* part : shaders::all) {
        const std::string line = fmt::format("#include \"{}\"", part->name());
        if (const Index at = text.find(line); at != std::string::npos)
            text.replace(at, line.size(), with_includes(*part));
    }
    return text;
}

PixelPass::PixelPass(const Source& shader)
    : name_(shader.name()), text_(shader.text()),
      fragment_text_(with_main(shader, shaders::pixel_pass_frag)) {}

const gl::Program& PixelPass::compute_program(const gl::Context& context, unsigned format) {
    if (const auto found = programs_.find(format); found != programs_.end()) return found->second;
    const std::string text =
        with_main(Source{name_, text_}, shaders::pixel_pass_comp,
                  format == GL_RGBA8 ? "#define FORMAT rgba8" : "#define FORMAT rgba16f");
    return programs_.try_emplace(format, context, Source{name_, text}).first->second;
}

void PixelPass::run(Painter& painter, std::vector<Sampled> textures, Vec4 settings,
                    gl::Blend blend) {
    run(painter, inputs_of(std::move(textures), settings, blend));
}

void PixelPass::run(Painter& painter, const Inputs& inputs) {
    if (!run_compute(painter.interop().context(), inputs)) run_fragments(painter, inputs);
}

void PixelPass::draw(Painter& painter, std::vector<Sampled> textures, Vec4 settings,
                     gl::Blend blend) const {
    run_fragments(painter, inputs_of(std::move(textures), settings, blend));
}

bool PixelPass::dispatch(const gl::Context& context, const std::vector<Sampled>& textures,
                         Vec4 settings, gl::Blend blend) {
    return run_compute(context, inputs_of(textures, settings, blend));
}

void PixelPass::run_fragments(Painter& painter, const Inputs& inputs) const {
    // The painter caches programs by their text, and keeps no pointer into it.
    const gl::Program& program = painter.fill_program({name_, fragment_text_});
    if (inputs.set_uniforms) inputs.set_uniforms(program);
    painter.draw_untimed(program, {.label = name_,
                                   .primitive = Primitive::triangles,
                                   .count = 3,
                                   .textures = inputs.textures,
                                   .storage = inputs.storage,
                                   .blend = inputs.blend,
                                   .depth_test = false});
}

bool PixelPass::run_compute(const gl::Context& context, const Inputs& inputs) {
    context.require("draw", name_);
    if (context.is_software() && !prefers_compute_) return false;
    if (std::ranges::any_of(inputs.textures, needs_derivatives)) return false;
    const auto target = storable_target();
    if (!target) return false;

    const gl::Program& program = compute_program(context, target->format);
    gl::DrawState state{program.id(), 0, gl::Blend::none, false};
    for (GLuint i = 0; i < inputs.textures.size(); ++i)
        state.bind_texture(i, gl::enum_of(inputs.textures[i].texture->shape().target),
                           inputs.textures[i].texture->id());
    for (GLuint i = 0; const AnySharedBuffer* buffer : inputs.storage)
        state.bind_storage(i++, buffer->id(), 0, buffer->size() * buffer->element_bytes());
    const BoundImage image{*target};
    const IVec4 viewport = gl::get_viewport();
    const auto [first, end] = drawn_pixels(viewport, target->size);
    if (inputs.set_uniforms) inputs.set_uniforms(program);
    program.set("pass_viewport", Vec4(viewport));
    program.set("pass_pixels", Vec4(IVec4{first.x, first.y, end.x, end.y}));
    program.set("pass_blend", int(inputs.blend));
    glDispatchCompute(GLuint(divide_up(Index(end.x - first.x), group_width)),
                      GLuint(divide_up(Index(end.y - first.y), group_height)), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return true;
}

} // namespace baton::detail
