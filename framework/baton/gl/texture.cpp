#include <baton/gl/texture.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/internal/inspect.hpp>
#include <baton/gl/internal/state.hpp>
#include <baton/gl/internal/storage.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <bit>
#include <climits>

namespace baton::gl {
namespace {

bool has_depth(Target target) {
    return target == Target::texture_3d || target == Target::array;
}

GLenum size_limit(Target target) {
    switch (target) {
    case Target::rectangle: return GL_MAX_RECTANGLE_TEXTURE_SIZE;
    case Target::texture_3d: return GL_MAX_3D_TEXTURE_SIZE;
    case Target::cube: return GL_MAX_CUBE_MAP_TEXTURE_SIZE;
    case Target::renderbuffer: return GL_MAX_RENDERBUFFER_SIZE;
    default: return GL_MAX_TEXTURE_SIZE;
    }
}

void check_shape(const TextureShape& shape, std::string_view label) {
    const auto refuse = [&](Errc code, std::string_view cause) {
        return Error{
            code, "create image", label,
            fmt::format("its extent is {}, but {}", baton::to_string(shape.extent), cause)};
    };
    const Extent part = shape.part_extent(0);
    const Index longest = std::max({part.width, part.height, part.depth});
    const bool single = shape.target == Target::rectangle || shape.target == Target::renderbuffer;
    const int most_levels = single ? 1 : int(std::bit_width(longest));
    if (shape.extent.empty()) throw refuse(Errc::bad_argument, "an image needs a pixel");
    if (shape.extent.depth > 1 && !has_depth(shape.target))
        throw refuse(Errc::bad_argument, "only 3D and array textures have depth");
    if (shape.target == Target::cube && part.width != part.height)
        throw refuse(Errc::bad_argument, "a cube's faces are square");
    if (shape.levels < 1 || shape.levels > most_levels)
        throw refuse(Errc::bad_argument, fmt::format("that allows 1 to {} levels here, not {}",
                                                     most_levels, shape.levels));
    if (const int limit = get_integer(size_limit(shape.target)); longest > Index(limit))
        throw refuse(Errc::unsupported, fmt::format("this GL's longest side is {}", limit));
    if (const int limit = get_integer(GL_MAX_ARRAY_TEXTURE_LAYERS);
        shape.target == Target::array && shape.extent.depth > Index(limit))
        throw refuse(Errc::unsupported, fmt::format("this GL allows {} layers", limit));
}

/// Gives the width that GL then reports, which is 0 if memory ran out.
int allocate(GLuint id, const TextureShape& shape) {
    const GLenum sized = format_for(shape.format).sized;
    const IVec3 size(int(shape.extent.width), int(shape.extent.height), int(shape.extent.depth));
    GLint width = 0;
    if (shape.target == Target::renderbuffer) {
        glNamedRenderbufferStorage(id, sized, size.x, size.y);
        glGetNamedRenderbufferParameteriv(id, GL_RENDERBUFFER_WIDTH, &width);
        return width;
    }
    if (has_depth(shape.target))
        glTextureStorage3D(id, shape.levels, sized, size.x, size.y, size.z);
    else
        glTextureStorage2D(id, shape.levels, sized, size.x, size.y);

    const GLint filter = shape.format.is_integer() ? GL_NEAREST : GL_LINEAR;
    const GLint across_levels =
        shape.format.is_integer() ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
    glTextureParameteri(id, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(id, GL_TEXTURE_MIN_FILTER, shape.levels > 1 ? across_levels : filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTextureParameteri(id, axis, GL_CLAMP_TO_EDGE);
    glGetTextureLevelParameteriv(id, 0, GL_TEXTURE_WIDTH, &width);
    return width;
}

struct Box {
    GLint first_row;
    Extent size;
};

/// Throws for a part or rows out of range, where GL would only set its error flag and copy nothing.
Box checked_box(const Texture& texture, Part part, std::optional<Rows> rows,
                std::string_view action) {
    texture.context().require(action, texture.label());
    const TextureShape& shape = texture.shape();
    texture.require(part, action);
    const Extent size = shape.part_extent(part.level);
    if (!rows) return {0, size};
    if (rows->first > size.height || rows->count > size.height - rows->first)
        throw Error{Errc::out_of_range, action, texture.label(),
                    fmt::format("it has {} rows, not {} from row {} on", size.height, rows->count,
                                rows->first)};
    return {GLint(rows->first), {size.width, rows->count, size.depth}};
}

/// Sets nearest filtering while it lives. GL copies only complete textures, and with these filters
/// a texture is complete even if it lacks mip levels.
class NearestFilters {
public:
    explicit NearestFilters(const Texture& texture)
        : id_(texture.shape().target != Target::renderbuffer && texture.is_mutable() ? texture.id()
                                                                                     : 0) {
        for (Index i = 0; id_ != 0 && i < names.size(); ++i) {
            glGetTextureParameteriv(id_, names[i], &before_[i]);
            glTextureParameteri(id_, names[i], GL_NEAREST);
        }
    }
    NearestFilters(const NearestFilters&) = delete;
    NearestFilters& operator=(const NearestFilters&) = delete;
    ~NearestFilters() {
        for (Index i = 0; id_ != 0 && i < names.size(); ++i)
            glTextureParameteri(id_, names[i], before_[i]);
    }

private:
    static constexpr std::array<GLenum, 2> names{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER};
    GLuint id_;
    std::array<GLint, 2> before_{};
};

} // namespace

unsigned enum_of(Target target) {
    switch (target) {
    case Target::rectangle: return GL_TEXTURE_RECTANGLE;
    case Target::texture_3d: return GL_TEXTURE_3D;
    case Target::array: return GL_TEXTURE_2D_ARRAY;
    case Target::cube: return GL_TEXTURE_CUBE_MAP;
    case Target::renderbuffer: return GL_RENDERBUFFER;
    case Target::texture_2d: break;
    }
    return GL_TEXTURE_2D;
}

int TextureShape::layers() const {
    return target == Target::cube ? 6 : target == Target::array ? int(extent.depth) : 1;
}

Extent TextureShape::part_extent(int level) const {
    const auto halved = [&](Index size) { return std::max<Index>(size >> level, 1); };
    return {halved(extent.width), halved(extent.height),
            target == Target::texture_3d ? halved(extent.depth) : 1};
}

Texture::Texture(const Context& context, const TextureShape& shape, std::string label)
    : Object(context, shape.target == Target::renderbuffer ? Kind::renderbuffer : Kind::texture,
             std::move(label), enum_of(shape.target)),
      shape_(shape) {
    check_shape(shape, this->label());
    Index bytes = 0;
    for (int level = 0; level < shape.levels; ++level)
        bytes += shape.part_bytes(level) * Index(shape.layers());
    allocate_storage(*this, {"create image", bytes, baton::to_string(shape.extent)},
                     [&] { return allocate(id(), shape) != 0; });
}

void Texture::require(Part part, std::string_view action) const {
    if (part.layer < 0 || part.layer >= shape_.layers() || part.level < 0 ||
        part.level >= shape_.levels)
        throw Error{
            Errc::out_of_range, action, label(),
            fmt::format("it has layers 0 to {} and levels 0 to {}, not layer {} of level {}",
                        shape_.layers() - 1, shape_.levels - 1, part.layer, part.level)};
}

const Texture& Texture::staging() const {
    if (!staging_)
        staging_ = std::make_unique<Texture>(context(), TextureShape{shape_.format, shape_.extent},
                                             label());
    return *staging_;
}

void Texture::upload(Part part, const void* pixels, unsigned pixel_buffer,
                     std::optional<Rows> rows) const {
    const auto [row, size] = checked_box(*this, part, rows, "upload to");
    if (shape_.target == Target::renderbuffer) {
        if (rows) copy_to(staging(), part);
        staging().upload(part, pixels, pixel_buffer, rows);
        return staging().copy_to(*this, part);
    }
    const TightPixels tight{TightPixels::to_gl, pixel_buffer};
    const Format format = format_for(shape_.format);
    if (has_depth(shape_.target) || shape_.target == Target::cube)
        glTextureSubImage3D(id(), part.level, 0, row, part.layer, GLsizei(size.width),
                            GLsizei(size.height), GLsizei(size.depth), format.layout, format.type,
                            pixels);
    else
        glTextureSubImage2D(id(), part.level, 0, row, GLsizei(size.width), GLsizei(size.height),
                            format.layout, format.type, pixels);
}

void Texture::download(Part part, void* pixels, unsigned pixel_buffer,
                       std::optional<Rows> rows) const {
    const auto [row, size] = checked_box(*this, part, rows, "download");
    if (shape_.target == Target::renderbuffer) {
        copy_to(staging(), part);
        return staging().download(part, pixels, pixel_buffer, rows);
    }
    const TightPixels tight{TightPixels::from_gl, pixel_buffer};
    const Format format = format_for(shape_.format);
    const Index bytes = size.count() * shape_.format.bytes();
    if (bytes > INT_MAX)
        throw Error{Errc::unsupported, "download", label(), "GL reads back at most 2 GiB at once"};
    glGetTextureSubImage(id(), part.level, 0, row, part.layer, GLsizei(size.width),
                         GLsizei(size.height), GLsizei(size.depth), format.layout, format.type,
                         GLsizei(bytes), pixels);
}

void Texture::copy_to(const Texture& other, Part part) const {
    const Extent size = checked_box(*this, part, {}, "copy").size;
    if (checked_box(other, part, {}, "copy to").size != size ||
        other.shape_.format != shape_.format)
        throw Error{Errc::size_mismatch, "copy", label(),
                    fmt::format("\"{}\" has another extent or format", other.label())};
    const NearestFilters from{*this}, to{other};
    glCopyImageSubData(id(), enum_of(shape_.target), part.level, 0, 0, part.layer, other.id(),
                       enum_of(other.shape_.target), part.level, 0, 0, part.layer,
                       GLsizei(size.width), GLsizei(size.height), GLsizei(size.depth));
}

bool Texture::is_mutable() const {
    return shape_.target == Target::renderbuffer || gl::is_mutable(id());
}

} // namespace baton::gl
