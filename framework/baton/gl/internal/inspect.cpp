#include <baton/gl/internal/inspect.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/detail/texture_bindings.hpp>
#include <baton/gl/internal/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <array>

namespace baton::gl::inline internal {
namespace {

/// Queries a texture or a renderbuffer, for which GL has different calls and enums.
struct ImageQuery {
    bool is_renderbuffer;
    GLuint id;

    Index get(GLenum of_texture, GLenum of_renderbuffer, int level = 0) const {
        GLint value = 0;
        if (is_renderbuffer)
            glGetNamedRenderbufferParameteriv(id, of_renderbuffer, &value);
        else
            glGetTextureLevelParameteriv(id, level, of_texture, &value);
        return Index(value);
    }
    GLenum format(int level = 0) const {
        return GLenum(get(GL_TEXTURE_INTERNAL_FORMAT, GL_RENDERBUFFER_INTERNAL_FORMAT, level));
    }
    Extent extent(int level = 0) const {
        return {get(GL_TEXTURE_WIDTH, GL_RENDERBUFFER_WIDTH, level),
                get(GL_TEXTURE_HEIGHT, GL_RENDERBUFFER_HEIGHT, level),
                is_renderbuffer ? 1 : get(GL_TEXTURE_DEPTH, 0, level)};
    }
};

std::optional<PixelFormat> shareable_format(const ImageQuery& image) {
    const GLenum given = image.format();
    const int channels = given == GL_RED ? 1 : given == GL_RG ? 2 : given == GL_RGBA ? 4 : 0;
    if (channels > 0 && image.get(GL_TEXTURE_RED_SIZE, GL_RENDERBUFFER_RED_SIZE) == 8)
        return PixelFormat{Channel::unorm8, channels}; // What an unsized format nearly always is.
    return pixel_format_of(given);
}

std::string describe_unshareable_format(const ImageQuery& image) {
    const GLenum format = image.format();
    if (image.get(GL_TEXTURE_DEPTH_SIZE, GL_RENDERBUFFER_DEPTH_SIZE) > 0) return "a depth image";
    if (format == GL_SRGB || format == GL_SRGB8 || format == GL_SRGB_ALPHA ||
        format == GL_SRGB8_ALPHA8)
        return "an sRGB image";
    if (image.get(GL_TEXTURE_BLUE_SIZE, GL_RENDERBUFFER_BLUE_SIZE) > 0 &&
        image.get(GL_TEXTURE_ALPHA_SIZE, GL_RENDERBUFFER_ALPHA_SIZE) == 0)
        return "an RGB image, with three channels";
    return fmt::format("an image of format {:#x}", format);
}

/// The first face of a cube map that is missing at a level, or unlike those before it.
std::optional<std::string_view> mismatched_face(const ImageQuery& cube, int level) {
    constexpr std::array<std::string_view, 6> faces{"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
    const Extent first = cube.extent(level);
    const GLenum format = cube.format(level);
    // Single faces can be queried only while the texture is bound.
    const GLuint previous = get_integer(GL_TEXTURE_BINDING_CUBE_MAP);
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube.id);
    std::optional<std::string_view> mismatched;
    for (GLenum face = 0; face < faces.size() && !mismatched; ++face) {
        GLint width = 0, its_format = 0;
        const GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_WIDTH, &width);
        glGetTexLevelParameteriv(target, level, GL_TEXTURE_INTERNAL_FORMAT, &its_format);
        if (width == 0 || Index(width) != first.width || GLenum(its_format) != format)
            mismatched = faces[face];
    }
    glBindTexture(GL_TEXTURE_CUBE_MAP, previous);
    return mismatched;
}

bool has_level(const ImageQuery& image, const TextureShape& shape, int level) {
    if (shape.target == Target::rectangle || shape.target == Target::renderbuffer) return false;
    Extent expected = shape.part_extent(level);
    if (expected == shape.part_extent(level - 1)) return false;
    if (shape.target == Target::array) expected.depth = shape.extent.depth;
    return image.extent(level) == expected && image.format(level) == image.format() &&
           (shape.target != Target::cube || !mismatched_face(image, level));
}

} // namespace

bool is_mutable(unsigned texture) {
    GLint immutable = 0;
    glGetTextureParameteriv(texture, GL_TEXTURE_IMMUTABLE_FORMAT, &immutable);
    return !immutable;
}

// Mesa 22 knows GL_TEXTURE_TARGET only in a core profile. So bind the texture, and see which
// target's binding changes, which works in any GL.
std::optional<Target> target_of(unsigned texture) {
    std::array<GLint, texture_bindings.size()> previous{};
    for (Index i = 0; i < previous.size(); ++i)
        previous[i] = get_integer(texture_bindings[i].binding);
    glBindTextureUnit(get_integer(GL_ACTIVE_TEXTURE) - GL_TEXTURE0, texture);
    for (Index i = 0; i < previous.size(); ++i) {
        const auto [name, binding] = texture_bindings[i];
        if (GLuint(get_integer(binding)) != texture) continue;
        glBindTexture(name, previous[i]);
        for (const Target target : {Target::texture_2d, Target::rectangle, Target::texture_3d,
                                    Target::array, Target::cube})
            if (enum_of(target) == name) return target;
    }
    return std::nullopt;
}

TextureShape shape_of(Object::Kind kind, unsigned id, std::string_view label,
                      std::optional<Target> known) {
    const ImageQuery image{kind == Object::Kind::renderbuffer, id};
    const auto refusal = [&](std::string_view what) {
        return Error{Errc::unsupported, "borrow", label,
                     fmt::format("CUDA cannot share {}; resolve its framebuffer into a "
                                 "SharedImage instead",
                                 what)};
    };
    const std::optional<Target> target = known                   ? known
                                         : image.is_renderbuffer ? Target::renderbuffer
                                                                 : target_of(id);
    if (const auto face = target == Target::cube ? mismatched_face(image, 0) : std::nullopt)
        throw Error{Errc::bad_argument, "borrow", label,
                    fmt::format("its {} face is missing or unlike the others; a cube map needs six "
                                "of one size and format",
                                *face)};
    if (image.extent().empty())
        throw Error{Errc::bad_argument, "borrow", label, "it has no storage yet"};
    if (image.get(GL_TEXTURE_SAMPLES, GL_RENDERBUFFER_SAMPLES) > 0)
        throw refusal("a multisampled image");
    if (!target) throw refusal("a 1D, cube array or buffer texture");
    const std::optional<PixelFormat> format = shareable_format(image);
    if (!format) throw refusal(describe_unshareable_format(image));

    TextureShape shape{*format, image.extent(), *target};
    while (has_level(image, shape, shape.levels)) ++shape.levels;
    return shape;
}

} // namespace baton::gl::inline internal
