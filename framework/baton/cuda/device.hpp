#pragma once

#include <baton/cuda/driver.hpp>
#include <baton/launch/limits.hpp>

#include <array>
#include <vector>

namespace baton::cuda {

/// A GPU. It owns nothing, so it can be copied. Wraps cuDeviceGet, cuDeviceGetCount,
/// cuDeviceGetName, cuDeviceGetUuid, cuDeviceGetAttribute and cuDeviceTotalMem.
class Device {
public:
    /// Throws `unavailable` if there is no such device.
    explicit Device(int index, std::shared_ptr<const Driver> driver = Driver::system());
    // A move copies, so a `Device` is never empty.
    Device(const Device&) = default;
    Device& operator=(const Device&) = default;

    static std::vector<Device> all(const std::shared_ptr<const Driver>& driver = Driver::system());

    static Device borrow(CUdevice handle,
                         const std::shared_ptr<const Driver>& driver = Driver::system());

    int index() const { return index_; }
    CUdevice handle() const { return handle_; }
    const Driver& driver() const { return *driver_; }

    std::string name() const;
    /// Identifies the GPU to other APIs.
    std::array<char, 16> uuid() const;
    int attribute(CUdevice_attribute which) const;
    Capability capability() const;
    Index total_memory() const;
    /// Single-precision operations a second at its top clock, by which devices are ranked.
    double peak_flops() const;
    /// Its limits as the driver reports them, for the launch calculator.
    DeviceLimits limits() const;

private:
    std::shared_ptr<const Driver> driver_;
    int index_;
    CUdevice handle_ = 0;
};

} // namespace baton::cuda
