// NVIDIA's image library, opened at run time as the baseline that our filters are timed against.
#pragma once

#include <baton/algorithms/filters.hpp>

namespace baton::tools {

/// Queues one filter between two pictures of the extent given to `npp_forms`.
using FilterCall = std::function<void(const Buffer<Rgba8>& from, Buffer<Rgba8>& to)>;

struct NppForm {
    std::string name; ///< It says where NPP does less than we do.
    FilterCall call;
};

/// Each of NPP's ways to do the filter, with replicated edges. None where NPP is not installed.
std::vector<NppForm> npp_forms(Queue& queue, const Filter& filter, const Extent& extent);

} // namespace baton::tools
