#include <baton/compute/image.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

namespace baton::detail {

ImageShape checked_shape(PixelFormat format, const Extent& extent, std::string_view label) {
    if (bytes_of(extent, format.bytes(), label) == 0)
        throw Error{Errc::bad_argument, "create image", label,
                    "its extent is " + to_string(extent)};
    return {format, extent, extent.depth > 1 ? 3 : 2};
}

} // namespace baton::detail
