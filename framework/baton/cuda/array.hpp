#pragma once

#include <baton/cuda/object.hpp>
#include <baton/kernel/pixel.hpp>

namespace baton::cuda {

/// An image in the GPU's own layout. Wraps cuArray3DCreate and cuArrayDestroy.
class Array : public Object<CUarray, &Driver::ArrayDestroy> {
public:
    /// `rank` is 2 or 3.
    Array(const Context& context, PixelFormat format, const Extent& extent, int rank,
          std::string label = "array");
};

/// Lets kernels read and write an array. Wraps cuSurfObjectCreate and cuSurfObjectDestroy.
class SurfaceObject : public Object<CUsurfObject, &Driver::SurfObjectDestroy> {
public:
    SurfaceObject(const Context& context, CUarray array, std::string label = "surface");
};

} // namespace baton::cuda
