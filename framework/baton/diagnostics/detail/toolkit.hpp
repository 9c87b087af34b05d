// The checks that need CUDA's headers. Each throws if what it describes is missing.
#pragma once

#include <baton/compute/device.hpp>

namespace baton::detail {

/// The newest CUDA version that the driver supports, such as "13.0".
std::string cuda_version(const Device& device);
std::string describe_driver(const std::shared_ptr<const cuda::Driver>& driver);
std::string describe_devices(const std::shared_ptr<const cuda::Driver>& driver);
std::string describe_nvrtc();
std::string describe_cufft();

} // namespace baton::detail
