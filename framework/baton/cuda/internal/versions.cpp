#include <baton/cuda/internal/versions.hpp>

#include <fmt/core.h>

namespace baton::cuda::internal {

std::string version_text(int version) {
    return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string check_versions(const Driver& driver) {
    const int version = driver.version();
    std::string both = fmt::format("supports CUDA {}; this build used {}", version_text(version),
                                   version_text(CUDA_VERSION));
    if (version / 1000 < CUDA_VERSION / 1000)
        throw Error{Errc::unavailable, "use the driver", "",
                    "the NVIDIA driver is too old: it " + both};
    return both;
}

} // namespace baton::cuda::internal
