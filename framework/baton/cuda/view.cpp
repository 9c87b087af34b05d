#include <baton/cuda/view.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <climits>

namespace baton::cuda {

std::string_view Region::label() const {
    if (owner) return owner->label;
    return "host memory";
}

bool Region::contiguous() const {
    if (place == Place::array) return false;
    return extent.empty() || ((extent.height == 1 || pitch == extent.width) &&
                              (extent.depth == 1 || pitch * rows == extent.width * extent.height));
}

std::byte* Region::address(Index y, Index z) const {
    return static_cast<std::byte*>(base) +
           (((origin.z + z) * rows + origin.y + y) * pitch + origin.x) * element_bytes;
}

void* Region::kernel_address(int rank) const {
    const auto refuse = [&](Errc code, std::string_view cause) {
        return Error{code, "give a kernel", label(), cause};
    };
    if (place == Place::array)
        throw refuse(Errc::bad_argument, "an array has no address; use a texture or surface");
    if (on_host()) throw refuse(Errc::bad_argument, "it is host memory, and not a mapped view");
    if (rank == 1 && !contiguous())
        throw refuse(Errc::size_mismatch, "there are gaps between its rows; use span2 or span3");
    if (rank == 2 && extent.depth > 1)
        throw refuse(Errc::size_mismatch, fmt::format("{} is not 2D", to_string(extent)));
    if (rank > 1 && std::max({extent.width, extent.height, extent.depth}) > INT_MAX)
        throw refuse(Errc::size_mismatch,
                     fmt::format("a side of {} does not fit an int", to_string(extent)));
    return address();
}

Region Region::part(const Offset& at, const Extent& size) const {
    const auto fits = [](Index start, Index count, Index all) {
        return start <= all && count <= all - start;
    };
    if (!fits(at.x, size.width, extent.width) || !fits(at.y, size.height, extent.height) ||
        !fits(at.z, size.depth, extent.depth))
        throw Error{Errc::out_of_range, "take part of", label(),
                    fmt::format("{} at ({}, {}, {}) reaches outside its {}", to_string(size), at.x,
                                at.y, at.z, to_string(extent))};
    Region inner = *this;
    inner.origin = {origin.x + at.x, origin.y + at.y, origin.z + at.z};
    inner.extent = size;
    return inner;
}

Region Region::reshaped(const Extent& size) const {
    if (!contiguous())
        throw Error{Errc::size_mismatch, "reshape", label(), "its rows do not follow each other"};
    // The quotients keep a product that wraps from passing.
    const Index count = extent.count();
    if (size.count() != count || (!size.empty() && count / size.width / size.height != size.depth))
        throw Error{Errc::size_mismatch, "reshape", label(),
                    fmt::format("{} elements do not make {}", count, to_string(size))};
    return {owner, place, address(), element_bytes, size};
}

} // namespace baton::cuda
