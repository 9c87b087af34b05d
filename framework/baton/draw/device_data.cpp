#include <baton/draw/device_data.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton {

StridedView Field::view(std::string_view label) const {
    if (!has_plain_rows_) return *this;
    const Index row = extent.width * Index(elements_.components[0].stride);
    if (pitch.value_or(row) < row)
        throw Error{Errc::bad_argument, "draw", label,
                    fmt::format("its pitch is {} bytes, and a row takes {}", *pitch, row)};
    Field pitched = *this;
    pitched.elements_.row_stride = detail::Stride(pitch.value_or(row));
    return pitched;
}

StridedView DevicePoints::view() const {
    DevicePoints counted = *this;
    if (extent.height == 1 && extent.depth == 1) counted.extent = count;
    counted.elements_.component_count = clamp(axis_count, 1, components());
    return counted;
}

StridedLayout DevicePoints::checked_layout(Index bytes, int components,
                                           std::optional<Index> stride) {
    const Index needed = Index(components) * bytes;
    if (components < 2 || components > 4 || stride.value_or(needed) < needed)
        throw Error{Errc::bad_argument, "describe points", "",
                    fmt::format("a position is 2 to 4 numbers within its stride, not {} of {} "
                                "bytes within {}",
                                components, bytes, stride.value_or(needed))};
    return {.components = components, .x = stride};
}

} // namespace baton
