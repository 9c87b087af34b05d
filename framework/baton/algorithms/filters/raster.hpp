// A picture as the filters' kernels receive it, whatever its depth and kind of memory.
#pragma once

#include <baton/kernel/span.hpp>
#include <baton/kernel/surface.hpp>

namespace baton::filtering {

struct Raster {
    void* data = nullptr; ///< Null for an image, which has a `surface`.
    Uint64 surface = 0;
    Index pitch = 0; ///< In pixels.
    IVec2 size{};
    bool deep = false; ///< Rgba16, not Rgba8.

    Raster() = default;
    template <class Pixel>
    BATON_FN explicit Raster(Span2<Pixel> pixels)
        : data(const_cast<detail::Mutable<Pixel>*>(pixels.data())), pitch(pixels.pitch()),
          size(pixels.size()), deep(sizeof(Pixel) == sizeof(Rgba16)) {}
    BATON_FN Raster(Uint64 handle, IVec2 image_size, bool is_deep)
        : surface(handle), size(image_size), deep(is_deep) {}
};

} // namespace baton::filtering
