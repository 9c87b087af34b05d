// NVTX ranges, which Nsight shows. With no tool attached they cost a few nanoseconds.
#pragma once

#include <string_view>

namespace baton::detail {

void push_nvtx_range(std::string_view label);
/// Ends the calling thread's innermost range.
void pop_nvtx_range();

} // namespace baton::detail
