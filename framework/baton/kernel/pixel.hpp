// The types that images hold. A pixel is one channel, or a vector of two or four: a Vec, or one of
// CUDA's or GLM's.
#pragma once

#include <baton/kernel/maths.hpp>

namespace baton {

/// A number from 0 to 1 in an unsigned integer. Converts to and from float, clamping and rounding.
template <class Bits> struct Unorm {
    static constexpr float top = static_cast<Bits>(-1);
    Bits bits;

    Unorm() = default;
    BATON_FN constexpr Unorm(float value)
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
        : bits(static_cast<Bits>(clamp(value, 0, 1) * top + 0.5f)) {}
    BATON_FN constexpr operator float() const { return static_cast<float>(bits) / top; }
};

using Unorm8 = Unorm<Uint8>;
using Unorm16 = Unorm<Uint16>;

/// A 16-bit float, for storage. Converts to and from float, rounding to nearest.
struct Half {
    Uint16 bits;

    Half() = default;
    BATON_FN Half(float value) {
#ifdef __CUDA_ARCH__
        asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#else
        // By hand, since g++ 11 has no _Float16.
        const Uint32 all = bits_as<Uint32>(value), size = all & 0x7fffffff;
        const Uint32 normal = (size - exponent_shift + 0xfff + (size >> 13 & 1)) >> 13;
        // Adding 0.5 rounds to a multiple of 2^-24, which the low bits then count.
        const Uint32 tiny = bits_as<Uint32>(bits_as<float>(size) + 0.5f) & 0xffff;
        const Uint32 rest = size > 0x7f800000   ? 0x7e00
                            : size < 0x38800000 ? tiny
                                                : min(normal, 0x7c00U);
        bits = static_cast<Uint16>((all >> 16 & 0x8000) | rest);
#endif
    }
    BATON_FN operator float() const {
#ifdef __CUDA_ARCH__
        float value;
        asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
        return value;
#else
        const Uint32 rest = bits & 0x7fffU;
        const float size =
            rest < 0x400 ? static_cast<float>(rest) * 0x1p-24f
                         : bits_as<float>((rest << 13) + (rest < 0x7c00 ? 1 : 2) * exponent_shift);
        return bits & 0x8000 ? -size : size;
#endif
    }

private:
    /// The difference between the two formats' biases, in a float's exponent.
    static constexpr Uint32 exponent_shift = (127 - 15) << 23;
};

using Rgba8 = Vec<Unorm8, 4>;
using Rgba16 = Vec<Unorm16, 4>;
using Rgba16f = Vec<Half, 4>;

enum class Channel { unorm8, unorm16, half, float32, uint8, uint16, uint32, int8, int16, int32 };

/// A run-time description of a pixel type.
struct PixelFormat {
    Channel channel = Channel::unorm8;
    int channels = 4;

    BATON_FN constexpr Index channel_bytes() const {
        switch (channel) {
        case Channel::unorm8:
        case Channel::uint8:
        case Channel::int8: return 1;
        case Channel::float32:
        case Channel::uint32:
        case Channel::int32: return 4;
        default: return 2;
        }
    }
    BATON_FN constexpr Index bytes() const { return channel_bytes() * Index(channels); }
    /// Whether shaders and textures read it as integers, not as floats.
    BATON_FN constexpr bool is_integer() const { return channel >= Channel::uint8; }
    BATON_FN constexpr bool operator==(const PixelFormat& other) const {
        return channel == other.channel && channels == other.channels;
    }
};

namespace detail {

/// How many of the members x, y, z and w a type has, if they are all of one type.
template <class V> BATON_FN constexpr int named_components() {
    if constexpr (!requires { requires same<decltype(V::y), decltype(V::x)>; })
        return 1;
    else if constexpr (!requires { requires same<decltype(V::z), decltype(V::x)>; })
        return 2;
    else if constexpr (!requires { requires same<decltype(V::w), decltype(V::x)>; })
        return 3;
    else
        return 4;
}

/// Another library's vector, such as `float4` or `glm::vec3`. It is recognised by its members, so
/// that no header of that library is needed. Only GLM's may have padding.
template <class V>
concept ForeignVector =
    !is_vec<V> && (sizeof(V) == named_components<V>() * sizeof(decltype(V::x)) ||
                   GlmVector<V, decltype(V::x), named_components<V>()>);

// Other libraries have no normalised types, and keep colours in small unsigned integers.
template <class T> struct NativeChannel : Identity<T> {};
template <> struct NativeChannel<Uint8> : Identity<Unorm8> {};
template <> struct NativeChannel<Uint16> : Identity<Unorm16> {};

/// Baton's type for a foreign vector: `Vec4` for `float4`, `Rgba8` for `uchar4`.
template <ForeignVector V, class T = typename NativeChannel<decltype(V::x)>::Type,
          int N = named_components<V>()>
using NativeVector = Conditional<N == 1, T, Vec<T, N>>;

template <class V, class Native>
concept ForeignFormOf = same<NativeVector<V>, Native> && sizeof(V) == sizeof(Native);

/// One type, or a foreign vector and Baton's type for it. Ignores const.
template <class A, class B>
concept SameElement = same<const A, const B> || ForeignFormOf<Mutable<A>, Mutable<B>> ||
                      ForeignFormOf<Mutable<B>, Mutable<A>>;

} // namespace detail

/// Gives `format`, and the `Value` that kernels compute with: floats, or the integers themselves.
template <class Pixel> struct PixelTraits;

#define BATON_CHANNEL(Type, name, ValueType)                                                       \
    template <> struct PixelTraits<Type> {                                                         \
        using Value = ValueType;                                                                   \
        static constexpr PixelFormat format{Channel::name, 1};                                     \
    };

BATON_CHANNEL(Unorm8, unorm8, float)
BATON_CHANNEL(Unorm16, unorm16, float)
BATON_CHANNEL(Half, half, float)
BATON_CHANNEL(float, float32, float)
BATON_CHANNEL(Uint8, uint8, Uint8)
BATON_CHANNEL(Uint16, uint16, Uint16)
BATON_CHANNEL(Uint32, uint32, Uint32)
BATON_CHANNEL(Int8, int8, Int8)
BATON_CHANNEL(Int16, int16, Int16)
BATON_CHANNEL(Int32, int32, Int32)

#undef BATON_CHANNEL

template <class T, int N> struct PixelTraits<Vec<T, N>> {
    static_assert(N != 3, "CUDA has no images of three channels: use four");
    using Value = Vec<typename PixelTraits<T>::Value, N>;
    static constexpr PixelFormat format{PixelTraits<T>::format.channel, N};
};

/// A foreign vector has the format of Baton's type for it, and is its own `Value`.
template <detail::ForeignVector Pixel> struct PixelTraits<Pixel> {
    using Native = detail::NativeVector<Pixel>;
    using Value = Pixel;
    static constexpr PixelFormat format = PixelTraits<Native>::format;
};

template <class Pixel> using PixelValue = typename PixelTraits<detail::Mutable<Pixel>>::Value;
template <class Pixel>
inline constexpr PixelFormat format_of = PixelTraits<detail::Mutable<Pixel>>::format;

} // namespace baton
