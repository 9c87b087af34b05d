#include <baton/cuda/device.hpp>

#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <array>

namespace baton::cuda {
namespace {

int device_count(const Driver& driver) {
    int count = 0;
    driver.DeviceGetCount(&count).check("count CUDA devices");
    return count;
}

} // namespace

Device::Device(int index, std::shared_ptr<const Driver> driver)
    : driver_(std::move(driver)), index_(index) {
    if (const int count = device_count(*driver_); index < 0 || index >= count)
        throw Error{Errc::unavailable, "open device", fmt::format("cuda:{}", index),
                    fmt::format("this machine shows {}, numbered from 0", count)};
    driver_->DeviceGet(&handle_, index).check("find a CUDA device");
}

std::vector<Device> Device::all(const std::shared_ptr<const Driver>& driver) {
    std::vector<Device> devices;
    for (int i = 0, count = device_count(*driver); i < count; ++i) devices.emplace_back(i, driver);
    return devices;
}

Device Device::borrow(CUdevice handle, const std::shared_ptr<const Driver>& driver) {
    for (const Device& device : all(driver))
        if (device.handle() == handle) return device;
    throw Error{Errc::bad_argument, "borrow a CUDA device", "", "no visible one has that handle"};
}

std::string Device::name() const {
    std::array<char, 256> text{};
    driver_->DeviceGetName(text.data(), text.size(), handle_).check("read a device's name");
    return text.data();
}

std::array<char, 16> Device::uuid() const {
    CUuuid identity{};
    driver_->DeviceGetUuid(&identity, handle_).check("identify the device");
    return std::to_array(identity.bytes);
}

int Device::attribute(CUdevice_attribute which) const {
    int value = 0;
    driver_->DeviceGetAttribute(&value, which, handle_).check("read a device's attribute");
    return value;
}

Capability Device::capability() const {
    return {attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR),
            attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
}

Index Device::total_memory() const {
    Index bytes = 0;
    driver_->DeviceTotalMem(&bytes, handle_).check("read a device's memory size");
    return bytes;
}

double Device::peak_flops() const {
    const Capability level = capability();
    const bool narrow = level == Capability{6, 0} || level.major == 7 || level == Capability{8, 0};
    const double lanes = narrow ? 64 : 128;
    const double hertz = 1e3 * attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
    return 2 * lanes * attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) * hertz;
}

DeviceLimits Device::limits() const {
    const auto size = [&](CUdevice_attribute which) { return unsigned(attribute(which)); };
    return {
        .capability = capability(),
        .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
        .threads_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
        .threads_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
        .blocks_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR),
        .registers_per_sm = attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR),
        .registers_per_block = attribute(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK),
        .shared_per_sm = size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR),
        .shared_per_block = max(size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
                                size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)),
        .shared_reserved_per_block = size(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK),
        .max_block = {size(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                      size(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                      size(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z)},
        .max_grid = {size(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X),
                     size(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y),
                     size(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z)},
    };
}

} // namespace baton::cuda
