#include <baton/draw/pixel_pass.hpp>

#include <baton/core/error.hpp>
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
    return gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING) != 0 && !glIsEnabled(GL_SCISSOR_TEST) &&
           mask == IVec4(1) && gl::get_integer(GL_CLIP_ORIGIN) == GL_LOWER_LEFT &&
           gl::get_integer(GL_DRAW_BUFFER0) == GL_COLOR_ATTACHMENT0;
}

/// The current framebuffer's colour texture, if image stores to all of it would equal a draw.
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
        gl::get_viewport() != IVec4{0, 0, target.size.x, target.size.y} ||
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
    return fmt::format("{}\n{}\n{}", shader.text(), definition, entry.text());
}

} // namespace

PixelPass::PixelPass(const Source& shader)
    : shader_(&shader), fragment_text_(with_main(shader, shaders::pixel_pass_frag)) {}

unsigned PixelPass::compute_program(const gl::Context& context, unsigned format) {
    if (const auto found = programs_.find(format); found != programs_.end())
        return found->second.id();
    const std::string text =
        with_main(*shader_, shaders::pixel_pass_comp,
                  format == GL_RGBA8 ? "#define FORMAT rgba8" : "#define FORMAT rgba16f");
    gl::Object program{context, gl::Object::Kind::program, std::string{shader_->name()}};
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    const char* const first = text.c_str();
    glShaderSource(shader, 1, &first, nullptr);
    glCompileShader(shader);
    glAttachShader(program.id(), shader);
    glDeleteShader(shader); // It lives on while attached.
    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (!linked) {
        std::array<char, 4096> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw Error{Errc::compile_failed, "compile compute shader", shader_->name(), log.data()};
    }
    return programs_.emplace(format, std::move(program)).first->second.id();
}

void PixelPass::run(Painter& painter, std::vector<Sampled> textures, Vec4 settings,
                    gl::Blend blend) {
    if (!dispatch(painter.interop().context(), textures, settings, blend))
        draw(painter, std::move(textures), settings, blend);
}

void PixelPass::draw(Painter& painter, std::vector<Sampled> textures, Vec4 settings,
                     gl::Blend blend) const {
    // The painter caches programs by their text, and keeps no pointer into it.
    const gl::Program& program = painter.fill_program({shader_->name(), fragment_text_});
    program.set("settings", settings);
    painter.fill(program, std::move(textures), blend);
}

bool PixelPass::dispatch(const gl::Context& context, const std::vector<Sampled>& textures,
                         Vec4 settings, gl::Blend blend) {
    context.require("draw", shader_->name());
    if (context.is_software() && !prefers_compute_) return false;
    if (blend == gl::Blend::display || std::ranges::any_of(textures, needs_derivatives))
        return false;
    const auto target = storable_target();
    if (!target) return false;

    const GLuint program = compute_program(context, target->format);
    gl::DrawState state{program, 0, gl::Blend::none, false};
    for (GLuint i = 0; i < textures.size(); ++i)
        state.bind_texture(i, GL_TEXTURE_2D, textures[i].texture->id());
    const BoundImage image{*target};
    glUniform4fv(glGetUniformLocation(program, "settings"), 1, &settings.x);
    glUniform1i(glGetUniformLocation(program, "blend"), static_cast<int>(blend));
    glDispatchCompute(GLuint(divide_up(Index(target->size.x), group_width)),
                      GLuint(divide_up(Index(target->size.y), group_height)), 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                    GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    return true;
}

} // namespace baton::detail
