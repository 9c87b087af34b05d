#include <baton/cuda/array.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace baton::cuda {
namespace {

using enum ArrayKind;

constexpr std::string_view array_action = "create array";

bool is_line(ArrayKind kind) {
    return kind == line || kind == layered_line;
}

/// Why the shape is invalid, or null if it is valid.
const char* shape_error(const ArrayShape& shape) {
    const auto& [format, extent, kind] = shape;
    if (format.channels != 1 && format.channels != 2 && format.channels != 4)
        return "a pixel has 1, 2 or 4 channels";
    if (extent.empty()) return "an array cannot be empty";
    if (is_line(kind) && extent.height != 1) return "a line has a height of 1";
    if ((kind == line || kind == plane) && extent.depth != 1)
        return "only volumes, layers and cubes have a depth";
    if ((kind == cube || kind == layered_cube) && extent.width != extent.height)
        return "a cube's faces are square";
    if ((kind == cube && extent.depth != 6) || (kind == layered_cube && extent.depth % 6 != 0))
        return "each cube takes a depth of 6";
    return nullptr;
}

CUDA_ARRAY3D_DESCRIPTOR descriptor_of(const ArrayShape& shape, std::string_view label) {
    const auto& [format, extent, kind] = shape;
    if (const char* problem = shape_error(shape))
        throw Error{Errc::bad_argument, array_action, label,
                    fmt::format("{}, and this is {} with {}-channel pixels", problem,
                                to_string(extent), format.channels)};
    unsigned flags = CUDA_ARRAY3D_SURFACE_LDST;
    if (kind == layered_line || kind == layered_plane || kind == layered_cube)
        flags |= CUDA_ARRAY3D_LAYERED;
    if (kind == cube || kind == layered_cube) flags |= CUDA_ARRAY3D_CUBEMAP;
    return {.Width = extent.width,
            .Height = is_line(kind) ? 0 : extent.height,
            .Depth = kind == line || kind == plane ? 0 : extent.depth,
            .Format = array_format(format.channel),
            .NumChannels = unsigned(format.channels),
            .Flags = flags};
}

ArrayKind kind_of(const CUDA_ARRAY3D_DESCRIPTOR& found) {
    const bool layered = found.Flags & CUDA_ARRAY3D_LAYERED;
    if (found.Flags & CUDA_ARRAY3D_CUBEMAP) return layered ? layered_cube : cube;
    if (found.Height == 0) return layered ? layered_line : line;
    if (layered) return layered_plane;
    return found.Depth == 0 ? plane : volume;
}

ArrayKind kind_of(int rank, std::string_view label) {
    if (rank < 1 || rank > 3)
        throw Error{Errc::bad_argument, array_action, label, "rank is 1, 2 or 3"};
    return rank == 1 ? line : rank == 2 ? plane : volume;
}

ArrayShape shape_of(const Context& context, CUarray array, std::string_view label) {
    CUDA_ARRAY3D_DESCRIPTOR found{};
    context.enter()->Array3DGetDescriptor(&found, array).check("borrow array", label);
    const Extent extent{found.Width, max(found.Height, 1), max(found.Depth, 1)};
    for (int channel = 0; channel <= int(Channel::int32); ++channel)
        if (array_format(Channel(channel)) == found.Format)
            return {{Channel(channel), int(found.NumChannels)}, extent, kind_of(found)};
    throw Error{Errc::unsupported, "borrow array", label,
                fmt::format("no pixel type has its format, {:#x}", unsigned(found.Format))};
}

int most_levels(const ArrayShape& shape) {
    const auto [width, height, depth] = shape.extent;
    return int(std::bit_width(std::max({width, height, shape.kind == volume ? depth : 1})));
}

} // namespace

CUarray_format array_format(Channel channel) {
    switch (channel) {
    case Channel::unorm8:
    case Channel::uint8: return CU_AD_FORMAT_UNSIGNED_INT8;
    case Channel::unorm16:
    case Channel::uint16: return CU_AD_FORMAT_UNSIGNED_INT16;
    case Channel::uint32: return CU_AD_FORMAT_UNSIGNED_INT32;
    case Channel::int8: return CU_AD_FORMAT_SIGNED_INT8;
    case Channel::int16: return CU_AD_FORMAT_SIGNED_INT16;
    case Channel::int32: return CU_AD_FORMAT_SIGNED_INT32;
    case Channel::half: return CU_AD_FORMAT_HALF;
    case Channel::float32: break;
    }
    return CU_AD_FORMAT_FLOAT;
}

Array::Array(const Context& context, const ArrayShape& shape, std::string label)
    : Object(context, std::move(label)), shape_(shape) {
    const CUDA_ARRAY3D_DESCRIPTOR descriptor = descriptor_of(shape, this->label());
    create(array_action, &Driver::Array3DCreate, &descriptor);
}

Array::Array(const Context& context, PixelFormat format, const Extent& extent, int rank,
             std::string label) // NOLINT(performance-unnecessary-value-param): like the others
    : Array(context, {format, extent, kind_of(rank, label)}, label) {}

Array Array::borrow(const Context& context, CUarray handle, std::string label) {
    const ArrayShape shape = shape_of(context, handle, label);
    return {context, handle, shape, std::move(label)};
}

Region Array::region(PixelFormat format) const {
    if (format.channels != shape_.format.channels ||
        array_format(format.channel) != array_format(shape_.format.channel))
        throw Error{Errc::bad_argument, "view array", label(), "it holds another pixel type"};
    return {hold(), Place::array, handle(), format.bytes(), shape_.extent};
}

MipmappedArray::MipmappedArray(const Context& context, const ArrayShape& shape,
                               std::optional<int> levels, std::string label)
    : Object(context, std::move(label)), shape_(shape),
      levels_(levels.value_or(most_levels(shape))) {
    const CUDA_ARRAY3D_DESCRIPTOR descriptor = descriptor_of(shape, this->label());
    // The driver would clamp the number, and say nothing.
    if (levels_ < 1 || levels_ > most_levels(shape))
        throw Error{Errc::bad_argument, array_action, this->label(),
                    fmt::format("{} has 1 to {} levels, not {}", to_string(shape.extent),
                                most_levels(shape), levels_)};
    create(array_action, &Driver::MipmappedArrayCreate, &descriptor, unsigned(levels_));
}

MipmappedArray::MipmappedArray(const Context& context, CUmipmappedArray borrowed, int levels,
                               std::string label)
    : Object(context, std::move(label), borrowed), levels_(levels) {
    shape_ = shape_of(context, level_handle(0), this->label());
}

MipmappedArray MipmappedArray::borrow(const Context& context, CUmipmappedArray handle, int levels,
                                      std::string label) {
    return {context, handle, levels, std::move(label)};
}

Array MipmappedArray::level(int number) const {
    CUarray found = level_handle(number);
    const auto halved = [&](Index side) { return max(side >> number, 1); };
    const auto [width, height, depth] = shape_.extent;
    const Extent extent{halved(width), halved(height),
                        shape_.kind == volume ? halved(depth) : depth};
    Array array{context(),
                found,
                {shape_.format, extent, shape_.kind},
                fmt::format("{}, level {}", label(), number)};
    array.depend_on(hold());
    return array;
}

CUarray MipmappedArray::level_handle(int number) const {
    if (number < 0 || number >= levels_)
        throw Error{Errc::out_of_range, "take a level of", label(),
                    fmt::format("it has {}, numbered from 0, and so no level {}", levels_, number)};
    CUarray found = nullptr;
    enter()
        ->MipmappedArrayGetLevel(&found, handle(), unsigned(number))
        .check("take a level of", label());
    return found;
}

SurfaceObject::SurfaceObject(const Context& context, CUarray array, std::string label)
    : Object(context, std::move(label)) {
    CUDA_RESOURCE_DESC resource{};
    resource.resType = CU_RESOURCE_TYPE_ARRAY;
    resource.res.array.hArray = array;
    create("create surface", &Driver::SurfObjectCreate, &resource);
}

SurfaceObject::SurfaceObject(const Array& array, std::string label)
    : SurfaceObject(array.context(), array.handle(), std::move(label)) {
    depend_on(array.hold());
}

} // namespace baton::cuda
