// The driver's CUDA version beside that of the toolkit that built Baton.
#pragma once

#include <baton/cuda/driver.hpp>

namespace baton::cuda::internal {

/// "12.4" for 12040.
std::string version_text(int version);

/// A phrase with both versions. Throws `unavailable` if the driver's major version is the lower,
/// since it then loads none of the toolkit's code.
std::string check_versions(const Driver& driver);

} // namespace baton::cuda::internal
