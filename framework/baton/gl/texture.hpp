#pragma once

#include <baton/gl/format.hpp>
#include <baton/gl/object.hpp>
#include <baton/kernel/extent.hpp>

namespace baton::gl {

enum class Target { texture_2d, rectangle, texture_3d, array, cube, renderbuffer };

/// GL's name for it, such as GL_TEXTURE_2D.
unsigned enum_of(Target target);

/// One 2D picture of a texture, or one level of a 3D one. A cube's faces are the layers 0 to 5:
/// +X, -X, +Y, -Y, +Z, -Z.
struct Part {
    int layer = 0, level = 0;

    auto operator<=>(const Part&) const = default;
};

/// Some of the rows of a part.
struct Rows {
    Index first, count;
};

struct TextureShape {
    PixelFormat format;
    Extent extent; ///< An array's depth counts its layers. A cube's is 1.
    Target target = Target::texture_2d;
    int levels = 1;

    int layers() const;
    Extent part_extent(int level) const;
    Index part_bytes(int level) const { return part_extent(level).count() * format.bytes(); }
    bool operator==(const TextureShape&) const = default;
};

/// A texture or renderbuffer of fixed size. Row 0 is the first in memory, and the bottom one when
/// GL draws into it. Float formats start out with linear filtering; edges are clamped.
class Texture : public Object {
public:
    /// Throws `bad_argument` for an invalid shape, and `unsupported` past GL's limits.
    Texture(const Context& context, const TextureShape& shape, std::string label = "texture");
    /// Wraps a texture that someone else owns, whose shape is known.
    Texture(Object borrowed, const TextureShape& shape)
        : Object(std::move(borrowed)), shape_(shape) {}

    const TextureShape& shape() const { return shape_; }
    /// Throws `out_of_range` unless it has this part.
    void require(Part part, std::string_view action) const;

    // Tightly packed pixels, whatever GL's pixel-store state. With a `pixel_buffer`, the address is
    // an offset into it, and the call does not wait. Both throw `out_of_range` for a part or rows
    // that it lacks.
    void upload(Part part, const void* pixels, unsigned pixel_buffer = 0,
                std::optional<Rows> rows = {}) const;
    void download(Part part, void* pixels, unsigned pixel_buffer = 0,
                  std::optional<Rows> rows = {}) const;
    /// Copies one part, within the GPU, to a texture of the same extent and format.
    void copy_to(const Texture& other, Part part) const;
    /// Whether its owner could give it new storage under the same name, as with glTexImage2D.
    bool is_mutable() const;

private:
    const Texture& staging() const;

    TextureShape shape_;
    /// GL moves pixels to and from a renderbuffer only by way of a texture.
    mutable std::unique_ptr<Texture> staging_;
};

} // namespace baton::gl
