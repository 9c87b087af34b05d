#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace baton {

struct KernelHeader {
    std::string name;      ///< As it is included: "baton/kernel/span.hpp".
    std::string_view text; ///< NUL-terminated.
};

/// The headers that kernels include, built in so that kernels can be compiled at run time.
std::vector<KernelHeader> kernel_headers();

} // namespace baton
