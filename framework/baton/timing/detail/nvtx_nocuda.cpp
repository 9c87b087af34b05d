#include <baton/timing/detail/nvtx.hpp>

namespace baton::detail {

void push_nvtx_range(std::string_view /*label*/) {}

void pop_nvtx_range() {}

} // namespace baton::detail
