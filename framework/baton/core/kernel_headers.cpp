#include <baton/core/kernel_headers.hpp>

#include "baton_kernel_parts.hpp"
#include "baton_kernel_roots.hpp"

namespace baton {

std::vector<KernelHeader> kernel_headers() {
    std::vector<KernelHeader> headers;
    const auto add = [&](const std::string& folder, const auto& files) {
        for (const Source* file : files)
            headers.push_back({folder + std::string{file->name()}, file->text()});
    };
    add("baton/", kernel_roots::all);
    add("baton/kernel/", kernel_parts::all);
    return headers;
}

} // namespace baton
