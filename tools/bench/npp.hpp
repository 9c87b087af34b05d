// NVIDIA's image library, opened at run time as the baseline that our filters are timed against.
#pragma once

#include <baton/algorithms/filters.hpp>

namespace baton::tools {

/// Queues one filter between two pictures of the extent given to `npp_filter`.
using FilterCall = std::function<void(const Buffer<Rgba8>& from, Buffer<Rgba8>& to)>;

/// NPP's nearest match for the filter, with replicated edges. Empty where NPP is not installed.
FilterCall npp_filter(Queue& queue, const Filter& filter, const Extent& extent);

} // namespace baton::tools
