// Describes one draw of shared resources with a program of your own.
#pragma once

#include <baton/gl/draw_target.hpp>
#include <baton/interop/shared.hpp>

namespace baton {

/// One to four numbers, as a vertex shader's input.
struct VertexFormat {
    PixelFormat numbers;
    bool is_double = false; ///< Overrides the channel type. The shader gets floats.

    Index bytes() const { return is_double ? 8 * Index(numbers.channels) : numbers.bytes(); }
};

template <class T> inline constexpr VertexFormat vertex_format_of{format_of<T>};
template <> inline constexpr VertexFormat vertex_format_of<double>{format_of<float>, true};
template <class T, int N>
inline constexpr VertexFormat vertex_format_of<Vec<T, N>>{{vertex_format_of<T>.numbers.channel, N},
                                                          vertex_format_of<T>.is_double};
// Those of CUDA's and GLM's vectors that have no pixel format.
template <detail::ForeignVector V>
    requires(detail::named_components<V>() == 3 || detail::same<decltype(V::x), double>)
inline constexpr VertexFormat vertex_format_of<V> = vertex_format_of<detail::NativeVector<V>>;

/// Where a vertex shader's input comes from: `points`, or `{particles, &Particle::colour}`.
struct Attribute {
    const AnySharedBuffer* buffer;
    VertexFormat format;
    Index offset = 0; ///< Bytes into each element.
    bool per_instance = false;

    template <class T>
    Attribute(const SharedBuffer<T>& elements) : buffer(&elements), format(vertex_format_of<T>) {}

    template <class T, class Member>
    Attribute(const SharedBuffer<T>& elements, Member T::* member)
        : buffer(&elements), format(vertex_format_of<Member>) {
        const T sample{};
        offset = reinterpret_cast<Index>(&(sample.*member)) - reinterpret_cast<Index>(&sample);
    }
};

/// The same attribute, advancing once for each instance.
inline Attribute per_instance(Attribute attribute) {
    attribute.per_instance = true;
    return attribute;
}

/// A texture for a shader to sample.
struct Sampled {
    const gl::Texture* texture;

    Sampled(const gl::Texture& plain) : texture(&plain) {}
    Sampled(const AnySharedImage& shared) : texture(&shared.texture()) {}
};

/// What a kernel writes to decide the size of a draw, with no read-back.
struct DrawCommand {
    Uint32 count, instances, first;
    Uint32 base_vertex, base_instance; ///< Without indices, GL reads the base instance first.
};

enum class Primitive { points, lines, line_strip, triangles, triangle_strip };

struct DrawCall {
    std::string_view label = "draw"; ///< Names it in errors, timings and traces.
    Primitive primitive = Primitive::points;
    std::vector<Attribute> attributes{}; ///< For locations 0, 1 and so on.
    const SharedBuffer<Uint32>* indices = nullptr;
    std::optional<Index> count{}; ///< Left empty: all the indices, or else all the vertices.
    Index instances = 1;
    const SharedBuffer<DrawCommand>* command = nullptr; ///< In place of `count` and `instances`.
    std::vector<Sampled> textures{};                    ///< For `binding` 0, 1 and so on.
    std::vector<const AnySharedBuffer*> storage{};      ///< Likewise, for storage blocks.
    gl::Blend blend = gl::Blend::none;
    bool depth_test = true;
    /// Leaves out triangles whose corners run clockwise on screen: the far side of a closed mesh.
    bool cull_back_faces = false;
    std::optional<bool> depth_write{}; ///< Left empty: only without blending.
};

} // namespace baton
