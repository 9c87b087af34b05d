// A non-owning view of a picture for the filters' kernels: 8-bit or 16-bit RGBA, in linear memory
// or a surface. The file keeps the name that 1.0 installed.
#pragma once

#include <baton/kernel/span.hpp>
#include <baton/kernel/surface.hpp>

namespace baton::filtering {

struct ImageView {
    void* data = nullptr; ///< Null for an image, which has a `surface`.
    Uint64 surface = 0;
    Index pitch = 0; ///< In pixels.
    IVec2 size{};
    bool is_16_bit = false; ///< Rgba16, not Rgba8.

    ImageView() = default;
    template <class Pixel>
    BATON_FN explicit ImageView(Span2<Pixel> pixels)
        : data(const_cast<detail::Mutable<Pixel>*>(pixels.data())), pitch(pixels.pitch()),
          size(pixels.size()), is_16_bit(sizeof(Pixel) == sizeof(Rgba16)) {}
    BATON_FN ImageView(Uint64 handle, IVec2 image_size, bool has_16_bits)
        : surface(handle), size(image_size), is_16_bit(has_16_bits) {}
};

} // namespace baton::filtering
