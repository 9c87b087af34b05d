#include <baton/timing/detail/nvtx.hpp>

#include <nvtx3/nvToolsExt.h>

#include <string>

namespace baton::detail {

void push_nvtx_range(std::string_view label) {
    nvtxRangePushA(std::string{label}.c_str());
}

void pop_nvtx_range() {
    nvtxRangePop();
}

} // namespace baton::detail
