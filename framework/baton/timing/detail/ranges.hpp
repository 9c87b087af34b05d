// NVTX ranges, which Nsight shows. With no tool attached they cost a few nanoseconds.
#pragma once

#include <string_view>

namespace baton::detail {

void push_range(std::string_view label);
/// Ends the calling thread's latest.
void pop_range();

} // namespace baton::detail
