// Sizes, and the indices that element kernels receive.
#pragma once

#include <baton/kernel/vector.hpp>

namespace baton {

namespace detail {
template <class T>
concept Integer = requires(T number) { Index(number % 2); };
} // namespace detail

/// A size in elements: `1000`, `{1920, 1080}` or `{64, 64, 64}`, in integers of any type. An
/// `IVec2` or `IVec3` converts.
struct Extent {
    Index width = 0, height = 1, depth = 1;

    Extent() = default;
    template <detail::Integer W, detail::Integer H = Index, detail::Integer D = Index>
    BATON_FN constexpr Extent(W w, H h = 1, D d = 1)
        : width(Index(w)), height(Index(h)), depth(Index(d)) {}
    template <detail::Integer T>
    BATON_FN constexpr Extent(Vec<T, 2> size) : Extent(size.x, size.y) {}
    template <detail::Integer T>
    BATON_FN constexpr Extent(Vec<T, 3> size) : Extent(size.x, size.y, size.z) {}

    BATON_FN constexpr Index count() const { return width * height * depth; }
    BATON_FN constexpr bool empty() const { return width == 0 || height == 0 || depth == 0; }
    BATON_FN constexpr bool operator==(const Extent& other) const {
        return width == other.width && height == other.height && depth == other.depth;
    }
};

/// A position in a 2D launch, with the launch's size.
struct Index2 {
    int x, y;
    int width, height;

    BATON_FN constexpr operator IVec2() const { return {x, y}; }
    BATON_FN constexpr IVec2 size() const { return {width, height}; }
    /// The centre of this element, from 0 to 1 across the launch.
    BATON_FN constexpr Vec2 uv() const { return (Vec2(IVec2(x, y)) + 0.5f) / Vec2(size()); }
    /// The same from -1 to 1.
    BATON_FN constexpr Vec2 centred() const { return 2 * uv() - 1; }
    /// Its index in row-major order.
    BATON_FN constexpr Index linear() const { return Index(y) * Index(width) + Index(x); }
};

/// A position in a 3D launch, with the launch's size.
struct Index3 {
    int x, y, z;
    int width, height, depth;

    BATON_FN constexpr operator IVec3() const { return {x, y, z}; }
    BATON_FN constexpr IVec3 size() const { return {width, height, depth}; }
    BATON_FN constexpr Vec3 uvw() const { return (Vec3(IVec3(x, y, z)) + 0.5f) / Vec3(size()); }
    BATON_FN constexpr Vec3 centred() const { return 2 * uvw() - 1; }
    BATON_FN constexpr Index linear() const {
        return (Index(z) * Index(height) + Index(y)) * Index(width) + Index(x);
    }
};

/// The size of a grid or block, or an index into one.
struct Dim3 {
    unsigned x = 1, y = 1, z = 1;

    BATON_FN constexpr Index count() const { return Index{x} * y * z; }
    BATON_FN constexpr bool operator==(const Dim3& other) const {
        return x == other.x && y == other.y && z == other.z;
    }
};

/// `count / step`, rounded up. Cannot overflow.
BATON_FN constexpr Index divide_up(Index count, Index step) {
    return count / step + (count % step != 0 ? 1 : 0);
}

} // namespace baton
