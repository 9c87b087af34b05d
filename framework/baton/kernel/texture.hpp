// Filtered reads of an image from a kernel.
#pragma once

#include <baton/kernel/extent.hpp>
#include <baton/kernel/pixel.hpp>

namespace baton {

/// `linear` blends the four (in 3D, eight) nearest pixels. A GPU's weights have steps of 1/256.
enum class TextureFilter : Uint8 { nearest, linear };

/// What is read outside an image: its edge pixels, copies of it, reflections of it, or zeros.
enum class TextureAddress : Uint8 { clamp, wrap, mirror, border };

struct Sampling {
    TextureFilter filter = TextureFilter::linear;
    TextureAddress address = TextureAddress::clamp;
};

namespace detail {

template <class Pixel, int Rank> class TextureOf {
public:
    using Value = PixelValue<Pixel>;
    using Place = Vec<float, Rank>;
    using At = Vec<int, Rank>;

    TextureOf() = default;
    /// `handle` is a CUDA texture object; on the CPU, the address of tightly packed pixels.
    BATON_FN TextureOf(Uint64 handle, At size, Sampling sampling)
        : handle_(handle), size_(size), sampling_(sampling) {}

    BATON_FN At size() const { return size_; }

    /// The value at normalised coordinates: 0 to 1 across the image, as `Index2::uv` gives.
    BATON_FN Value sample(Place coords) const {
#ifdef __CUDA_ARCH__
        if constexpr (!format.is_integer())
            return fetch<float4>(coords);
        else if constexpr (format.channel >= Channel::int8)
            return fetch<int4>(coords);
        else
            return fetch<uint4>(coords);
#else
        if constexpr (!format.is_integer())
            if (sampling_.filter == TextureFilter::linear) return blend(coords);
        return pixel(per_component<int, Rank>([&](int axis) {
            return apply_address_mode(int(floorf(in_pixels(coords, axis))), axis);
        }));
#endif
    }

    /// The same with coordinates in pixels. The first pixel's centre is at 0.5.
    BATON_FN Value sample_pixels(Place coords) const { return sample(coords / Place(size_)); }

private:
    static constexpr PixelFormat format = format_of<Pixel>;

#ifdef __CUDA_ARCH__
    template <class Texel> __device__ Value fetch(Place coords) const {
        Texel all;
        if constexpr (Rank == 2)
            all = tex2D<Texel>(handle_, coords.x, coords.y);
        else
            all = tex3D<Texel>(handle_, coords.x, coords.y, coords.z);
        if constexpr (format.channels == 1)
            return Value(all.x);
        else if constexpr (format.channels == 2)
            return Value(Vec<decltype(all.x), 2>{all.x, all.y});
        else
            return Value(Vec<decltype(all.x), 4>{all.x, all.y, all.z, all.w});
    }
#else
    static constexpr int outside = -1;

    /// One coordinate in pixels. It is wrapped or clamped first, so that huge values and NaN fit
    /// an int.
    float in_pixels(Place coords, int axis) const {
        const int side = size_[axis];
        float along = coords[axis];
        if (sampling_.address == TextureAddress::wrap) along = fract(along);
        if (sampling_.address == TextureAddress::mirror) along = 2 * fract(along / 2);
        return clamp(along, -1, 2) * float(side);
    }

    int apply_address_mode(int at, int axis) const {
        const int side = size_[axis];
        if (at >= 0 && at < side) return at;
        switch (sampling_.address) {
        case TextureAddress::clamp: return at < 0 ? 0 : side - 1;
        case TextureAddress::wrap: return (at + 2 * side) % side;
        case TextureAddress::border: return outside;
        case TextureAddress::mirror: break;
        }
        const int wrapped = (at + 2 * side) % (2 * side);
        return wrapped < side ? wrapped : 2 * side - 1 - wrapped;
    }

    Value pixel(At at) const {
        if (at.x == outside || at.y == outside || at[Rank - 1] == outside) return Value{};
        auto row = Index(at.y);
        if constexpr (Rank == 3) row += Index(at.z) * Index(size_.y);
        return Value(reinterpret_cast<const Pixel*>(handle_)[row * Index(size_.x) + Index(at.x)]);
    }

    Value blend(Place coords) const {
        const Place from_centres =
            per_component<float, Rank>([&](int axis) { return in_pixels(coords, axis) - 0.5f; });
        const Place below = floor(from_centres), weight = from_centres - below;
        const auto corner = [&](int step) {
            return per_component<int, Rank>(
                [&](int axis) { return apply_address_mode(int(below[axis]) + step, axis); });
        };
        const At low = corner(0), high = corner(1);
        const auto plane = [&](auto... z) {
            return mix(mix(pixel({low.x, low.y, z...}), pixel({high.x, low.y, z...}), weight.x),
                       mix(pixel({low.x, high.y, z...}), pixel({high.x, high.y, z...}), weight.x),
                       weight.y);
        };
        if constexpr (Rank == 2)
            return plane();
        else
            return mix(plane(low.z), plane(high.z), weight.z);
    }
#endif

    Uint64 handle_ = 0;
    At size_{};
    Sampling sampling_;
};

/// A texture of foreign vectors gives that type. Normalised ones, such as `uchar4`, cannot hold a
/// filtered value, and give a `Vec` from 0 to 1.
template <class Pixel, int Rank>
    requires requires { typename PixelTraits<Pixel>::Native; }
class TextureOf<Pixel, Rank> : public TextureOf<typename PixelTraits<Pixel>::Native, Rank> {
    using Native = typename PixelTraits<Pixel>::Native;
    using Base = TextureOf<Native, Rank>;

public:
    using Value = Conditional<same<Native, PixelValue<Native>>, Pixel, PixelValue<Native>>;
    using Base::Base;

    BATON_FN Value sample(Vec<float, Rank> coords) const {
        return bits_as<Value>(Base::sample(coords));
    }
    BATON_FN Value sample_pixels(Vec<float, Rank> coords) const {
        return bits_as<Value>(Base::sample_pixels(coords));
    }
};

} // namespace detail

/// Samples a 2D image, or one layer or face. A kernel must not also write that image.
template <class Pixel> using Texture = detail::TextureOf<detail::Mutable<Pixel>, 2>;
/// The same for a 3D image.
template <class Pixel> using Texture3 = detail::TextureOf<detail::Mutable<Pixel>, 3>;

} // namespace baton
