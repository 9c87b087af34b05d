#include <baton/compute/detail/pointer.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/core.h>

namespace baton::detail {

void check_readable(const Device& device, const void* data, Index bytes, std::string_view action,
                    std::string_view label) {
    if (!data) throw Error{Errc::bad_argument, action, label, "its pointer is null"};
    if (device.backend() == Backend::cuda)
        return check_cuda_readable(device, data, bytes, action, label);
    if (!host_can_read(data))
        throw Error{Errc::bad_argument, action, label,
                    fmt::format("kernels are running on the CPU, which cannot read {}", data)};
    const Index last = reinterpret_cast<Index>(data) + (bytes - 1);
    if (last < reinterpret_cast<Index>(data) || !host_can_read(reinterpret_cast<const void*>(last)))
        throw Error{Errc::out_of_range, action, label,
                    fmt::format("it needs {} bytes, and the memory ends sooner", bytes)};
}

} // namespace baton::detail
