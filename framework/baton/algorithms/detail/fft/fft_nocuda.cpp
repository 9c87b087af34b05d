#include <baton/algorithms/detail/fft/fft_backend.hpp>

namespace baton::detail {

std::unique_ptr<FftBackend> plan_cuda_fft(const Device& /*device*/, const FftOptions& /*options*/,
                                          bool /*real*/) {
    return nullptr;
}

} // namespace baton::detail
