#include <baton/compute/detail/pointer.hpp>

#include <baton/cuda/memory.hpp>

#include <fmt/core.h>

namespace baton::detail {

void check_cuda_readable(const Device& device, const void* data, Index bytes,
                         std::string_view action, std::string_view label) {
    const cuda::PointerInfo found = cuda::query_pointer(device.cuda(), data);
    if (found.place == cuda::Place::pageable)
        throw Error{
            Errc::bad_argument, action, label,
            fmt::format("CUDA does not know {}: it is plain host memory, or was freed", data)};
    if (const int own = device.cuda().device().index();
        found.place == cuda::Place::device && found.device != own)
        throw Error{Errc::wrong_device, action, label,
                    fmt::format("it is on cuda:{}, and the queue on cuda:{}", found.device, own)};
    if (bytes > found.bytes_left)
        throw Error{Errc::out_of_range, action, label,
                    fmt::format("it needs {} bytes, and its allocation ends after {}", bytes,
                                found.bytes_left)};
}

} // namespace baton::detail
