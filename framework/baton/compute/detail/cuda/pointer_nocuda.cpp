#include <baton/compute/detail/pointer.hpp>

#include <baton/core/error.hpp>

namespace baton::detail {

void check_cuda_readable(const Device& /*device*/, const void* /*data*/, Index /*bytes*/,
                         std::string_view action, std::string_view label) {
    throw Error{Errc::unavailable, action, label, "this build has no CUDA"};
}

} // namespace baton::detail
