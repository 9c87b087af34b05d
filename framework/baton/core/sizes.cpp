#include <baton/core/sizes.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

namespace baton {

Index bytes_of(const Extent& extent, Index element_bytes, std::string_view label) {
    Index bytes = extent.empty() ? 0 : element_bytes;
    for (const Index factor : {extent.width, extent.height, extent.depth})
        if (__builtin_mul_overflow(bytes, factor, &bytes))
            throw Error{Errc::out_of_memory, "allocate", label,
                        fmt::format("{} elements are more than any memory", to_string(extent))};
    return bytes;
}

} // namespace baton
