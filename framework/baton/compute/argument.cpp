#include <baton/compute/argument.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <climits>

namespace baton::detail {

IVec3 checked_size(const Extent& extent, int rank, std::string_view label) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::size_mismatch, fmt::format("index in {} dimensions", rank), label,
                     fmt::format("its extent is {}{}", to_string(extent), cause)};
    };
    if (rank == 2 && extent.depth > 1) throw refuse("");
    if (std::max({extent.width, extent.height, extent.depth}) > INT_MAX)
        throw refuse(fmt::format(", and a side may be at most {}", INT_MAX));
    return {int(extent.width), int(extent.height), int(extent.depth)};
}

IVec3 checked_size(const ImageShape& shape, int rank, std::string_view label) {
    if (shape.rank != rank)
        throw Error{Errc::size_mismatch, fmt::format("index in {} dimensions", rank), label,
                    fmt::format("it is a {}D image", shape.rank)};
    return checked_size(shape.extent, rank, label);
}

Uint64 checked_texture(ImageStorage& image, Sampling sampling, std::string_view label) {
    if (sampling.filter == TextureFilter::linear && image.shape().format.is_integer())
        throw Error{Errc::bad_argument, "filter", label,
                    "whole numbers cannot be blended; use TextureFilter::nearest"};
    return image.texture(sampling);
}

void check_device(const Device& queue_device, const Device* owner, std::string_view label) {
    if (owner && *owner != queue_device)
        throw Error{Errc::wrong_device, "use", label,
                    fmt::format("it belongs to {}, and the queue to another device or context ({})",
                                owner->name(), queue_device.name())};
}

} // namespace baton::detail
