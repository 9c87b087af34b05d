#include <baton/timing/detail/ranges.hpp>

#include <nvtx3/nvToolsExt.h>

#include <string>

namespace baton::detail {

void push_range(std::string_view label) {
    nvtxRangePushA(std::string{label}.c_str());
}

void pop_range() {
    nvtxRangePop();
}

} // namespace baton::detail
