#pragma once

#include <baton/cuda/view.hpp>
#include <baton/kernel/pixel.hpp>

namespace baton::cuda {

/// An extent's depth counts the layers, or the faces: six to a cube, as +X, -X, +Y, -Y, +Z, -Z.
enum class ArrayKind { line, plane, volume, layered_line, layered_plane, cube, layered_cube };

struct ArrayShape {
    PixelFormat format;
    Extent extent;
    ArrayKind kind = ArrayKind::plane;
};

CUarray_format array_format(Channel channel);

/// An image in the GPU's own layout. Wraps cuArray3DCreate, cuArray3DGetDescriptor and
/// cuArrayDestroy.
class Array : public Object<CUarray, &Driver::ArrayDestroy> {
public:
    /// Throws `bad_argument` if the extent does not suit the kind.
    Array(const Context& context, const ArrayShape& shape, std::string label = "array");
    /// A line, plane or volume, for a `rank` of 1, 2 or 3.
    Array(const Context& context, PixelFormat format, const Extent& extent, int rank,
          std::string label = "array");

    /// Asks the driver for its shape. Unsigned channels of 8 and 16 bits count as `Unorm`.
    static Array borrow(const Context& context, CUarray handle, std::string label = "array");

    const ArrayShape& shape() const { return shape_; }
    const Extent& extent() const { return shape_.extent; }

    /// For `copy` and `fill`. Throws `bad_argument` unless `Pixel` is stored as its pixels are.
    template <class Pixel> View<Pixel> view() { return View<Pixel>{region(format_of<Pixel>)}; }
    template <class Pixel> View<const Pixel> view() const {
        return View<const Pixel>{region(format_of<Pixel>)};
    }

private:
    friend class MipmappedArray;

    Array(const Context& context, CUarray borrowed, const ArrayShape& shape, std::string label)
        : Object(context, std::move(label), borrowed), shape_(shape) {}

    Region region(PixelFormat format) const;

    ArrayShape shape_;
};

/// Arrays that halve in size from level to level; the number of layers or faces stays the same.
/// Wraps cuMipmappedArrayCreate, cuMipmappedArrayGetLevel and cuMipmappedArrayDestroy.
class MipmappedArray : public Object<CUmipmappedArray, &Driver::MipmappedArrayDestroy> {
public:
    /// With `levels` left empty, they go down to one pixel.
    MipmappedArray(const Context& context, const ArrayShape& shape, std::optional<int> levels = {},
                   std::string label = "mipmapped array");
    static MipmappedArray borrow(const Context& context, CUmipmappedArray handle, int levels,
                                 std::string label = "mipmapped array");

    /// The shape of level 0.
    const ArrayShape& shape() const { return shape_; }
    int levels() const { return levels_; }
    /// It keeps the whole chain alive. Throws `out_of_range`.
    Array level(int number) const;

private:
    MipmappedArray(const Context& context, CUmipmappedArray borrowed, int levels,
                   std::string label);

    CUarray level_handle(int number) const;

    ArrayShape shape_;
    int levels_;
};

/// Lets kernels read and write an array, which it keeps alive unless given a raw handle. Kernels
/// must finish before it is destroyed. Wraps cuSurfObjectCreate and cuSurfObjectDestroy.
class SurfaceObject : public Object<CUsurfObject, &Driver::SurfObjectDestroy> {
public:
    SurfaceObject(const Context& context, CUarray array, std::string label = "surface");
    explicit SurfaceObject(const Array& array, std::string label = "surface");

    static SurfaceObject borrow(const Context& context, CUsurfObject handle,
                                std::string label = "surface") {
        return {context, std::move(label), handle};
    }

private:
    using Object::Object;
};

} // namespace baton::cuda
