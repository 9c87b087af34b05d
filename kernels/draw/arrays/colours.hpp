// Turns a user's colours or scalars into the 32 bits that shaders take for each element.
#pragma once

#include <baton/draw/numbers.hpp>
#include <baton/kernel.hpp>
#include <kernels/draw/arrays/legend.hpp>

namespace baton::detail {

/// The extremes of some values, as keys that order as the doubles do, since a GPU has a fast atomic
/// maximum only for integers. The least is kept as its complement, so that zeros mean "none yet".
struct Extremes {
    static constexpr int lanes = 32; ///< So that a warp's atomics do not contend for one word.
    static constexpr Uint64 sign = 1ULL << 63;

    Uint64 least[lanes], greatest[lanes];

    BATON_FN void include(Index lane, double low, double high) {
        raise(least[lane % lanes], ~key_of(low));
        raise(greatest[lane % lanes], key_of(high));
    }

    /// The least and the greatest, or an empty range if nothing was included.
    BATON_FN DVec2 range() const {
        Uint64 low = 0, high = 0;
        for (int lane = 0; lane < lanes; ++lane)
            low = max(low, least[lane]), high = max(high, greatest[lane]);
        return high == 0 ? DVec2{1, 0} : DVec2{value_of(~low), value_of(high)};
    }

private:
    /// A plain read first avoids most of the atomics; a stale value only costs an extra one.
    BATON_FN static void raise(Uint64& stored, Uint64 key) {
        if (stored < key) atomic_max(stored, key);
    }
    BATON_FN static Uint64 key_of(double value) {
        const auto bits = bits_as<Uint64>(value);
        return bits & sign ? ~bits : bits | sign;
    }
    BATON_FN static double value_of(Uint64 key) {
        return bits_as<double>(key & sign ? key & ~sign : ~key);
    }
};

/// What the 32 bits of an element mean, as colours.glsl reads them.
enum class ColourCode {
    rgba,   ///< sRGB bytes.
    shade,  ///< A float's position in the colour map, from 0 to 1, or -1 for NaN.
    light,  ///< Nothing: the shader has one colour.
    height, ///< A float's y coordinate.
};

BATON_FN Uint32 pack_rgba(Vec4 colour) {
    return bits_as<Uint32>(Rgba8(colour));
}

/// Reads grey, grey and alpha, RGB or RGBA elements as RGBA from 0 to 1.
struct ColourReader {
    float black, scale, alpha_scale;

    BATON_FN Vec4 operator()(Vec4 raw, int components) const {
        const Vec3 rgb = components < 3 ? Vec3(raw.x) : raw.xyz();
        const float alpha = components == 2 ? raw.y : raw.w;
        return {(rgb - black) * scale, components % 2 == 0 ? alpha * alpha_scale : 1};
    }
};

/// A `Colouring` as kernels take it.
struct ElementColours {
    ColourCode code = ColourCode::rgba;
    StridedElements values; ///< Without components, all have the colour `single`.
    ColourReader reader{};
    Uint32 single = 0, nan_colour = 0;
    const DVec2* range = nullptr;
    Legend* legend = nullptr;

    BATON_FN Uint32 operator[](Index i) const {
        if (values.component_count == 0) return single;
        if (code == ColourCode::shade) {
            const auto value = values.scalar<double>(i);
            return bits_as<Uint32>(value == value ? shade(value) : nan_shade());
        }
        const Vec4 colour = reader(values.element<float, 4>(i), values.component_count);
        return colour == colour ? pack_rgba(colour) : nan_colour;
    }

    BATON_FN float shade(double value) const {
        return float(inverse_lerp(value, range->x, range->y));
    }
    /// Also gives the legend its swatch for NaN.
    BATON_FN float nan_shade() const {
        if (legend->has_nan == 0) atomic_max(legend->has_nan, 1);
        return -1;
    }

    BATON_FN Uint32 mix(Uint32 a, Uint32 b, float t) const {
        if (code == ColourCode::rgba)
            return pack_rgba(baton::mix(Vec4(bits_as<Rgba8>(a)), Vec4(bits_as<Rgba8>(b)), t));
        const auto from = bits_as<float>(a), to = bits_as<float>(b);
        return bits_as<Uint32>(from < 0 || to < 0 ? -1 : baton::mix(from, to, t));
    }
};

} // namespace baton::detail
