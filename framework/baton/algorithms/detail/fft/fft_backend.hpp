// The transform that each back end implements. fft.cpp has already checked the sizes.
#pragma once

#include <baton/algorithms/fft.hpp>

namespace baton::detail {

class FftBackend {
public:
    virtual ~FftBackend() = default;

    virtual Index scratch_bytes() const = 0;
    /// The real inverse is the only one that writes to `from`.
    virtual void run(Queue& queue, void* scratch, void* from, void* to, bool inverse) = 0;
};

std::unique_ptr<FftBackend> plan_cpu_fft(const FftOptions& options, bool real);
/// Null in a build without CUDA.
std::unique_ptr<FftBackend> plan_cuda_fft(const Device& device, const FftOptions& options,
                                          bool real);

} // namespace baton::detail
