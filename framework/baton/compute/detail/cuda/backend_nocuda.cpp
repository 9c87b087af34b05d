#include <baton/compute/backend.hpp>

#include <baton/core/error.hpp>

namespace baton::detail {

std::shared_ptr<DeviceBackend> open_cuda(std::optional<int> /*index*/,
                                         const std::shared_ptr<const cuda::Driver>& /*driver*/,
                                         const Notify& /*notify*/) {
#ifdef BATON_NVCC_COMPLAINT
    throw Error{Errc::unavailable, "use CUDA", "",
                "this build has no CUDA, because nvcc failed (" BATON_NVCC_COMPLAINT ")"};
#else
    throw Error{Errc::unavailable, "use CUDA", "", "this build has no CUDA"};
#endif
}

} // namespace baton::detail
