// Keys that sort points along a space-filling curve, so that neighbours in space lie close in
// memory, and every cell of an octree is one run of the sorted points.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton {

/// Interleaves the lowest 21 bits of each coordinate. x has the highest bit of each three.
BATON_FN constexpr Uint64 morton_key(Vec<Uint32, 3> cell) {
    const auto spread = [](Uint64 bits) {
        bits = (bits | bits << 32) & 0x1f00000000ffff;
        bits = (bits | bits << 16) & 0x1f0000ff0000ff;
        bits = (bits | bits << 8) & 0x100f00f00f00f00f;
        bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
        return (bits | bits << 2) & 0x1249249249249249;
    };
    constexpr Uint32 mask = (1 << 21) - 1;
    return spread(cell.x & mask) << 2 | spread(cell.y & mask) << 1 | spread(cell.z & mask);
}

/// How many leading bits two keys share: 64 if they are equal.
BATON_FN int common_prefix(Uint64 a, Uint64 b) {
#ifdef __CUDA_ARCH__
    return __clzll(static_cast<long long>(a ^ b));
#else
    return a == b ? 64 : __builtin_clzll(a ^ b);
#endif
}

/// A Morton key that needs no bounding box, and loses nothing to outliers. Like a float, it starts
/// with an exponent, which picks the smallest of a series of cubes about the origin that holds the
/// point. The rest places the point in that cube, to 2^-17 of its distance from the origin.
struct SpatialKey {
    static constexpr int exponent_bits = 7, bits_per_axis = 19;
    /// Points whose keys share this many bits lie in a box that holds no other points.
    static constexpr int box_prefix = exponent_bits + 6;

    /// Half the side of the point's cube: a power of two, from 2^-40 to 2^87.
    BATON_FN static float half_side(Vec3 point) {
        const float reach = max(max(fabsf(point.x), fabsf(point.y)), fabsf(point.z));
        const auto exponent =
            clamp(int(bits_as<Uint32>(reach) >> 23 & 255) + 1, least, least + 127);
        return bits_as<float>(exponent << 23);
    }

    BATON_FN static Uint64 of(Vec3 point) {
        constexpr float middle = 1 << (bits_per_axis - 1);
        const float half = half_side(point);
        const Vec3 cell = clamp(floor(point * (middle / half)) + middle, 0, 2 * middle - 1);
        return Uint64((bits_as<int>(half) >> 23) - least) << 3 * bits_per_axis |
               morton_key(Vec<Uint32, 3>(cell));
    }

    /// The size of the box whose points share `prefix` bits, at least `box_prefix`, with this one.
    /// Its corners are multiples of that.
    BATON_FN static Vec3 box_size(Vec3 point, int prefix) {
        return per_component<float, 3>([&](int axis) {
            return ldexpf(2 * half_side(point), -((prefix - exponent_bits + 2 - axis) / 3));
        });
    }

private:
    static constexpr int least = 127 - 40; ///< As a float stores its exponent.
};

} // namespace baton
