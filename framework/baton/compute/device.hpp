#pragma once

#include <baton/compute/backend.hpp>

namespace baton {

enum class Backend { cpu, cuda };

/// "cpu" or "cuda".
std::string_view to_string(Backend backend);

struct DeviceOptions {
    /// Left empty: CUDA if it works, else the CPU with one notice. A named one never falls back.
    std::optional<Backend> backend{};
    /// Which CUDA device; left empty, the fastest that opens.
    std::optional<int> index{};
    Notify notify = print_notice;
    /// Stands in for the machine's driver, in tests.
    std::shared_ptr<const cuda::Driver> driver{};
};

/// Reads "auto", "cpu", "cuda" or "cuda:N". Throws `bad_usage`.
DeviceOptions parse_device(std::string_view text);

/// A processor that runs kernels: a CUDA GPU, or the CPU's threads. Copies refer to the same
/// device, which stays open while anything made on it lives.
class Device {
public:
    explicit Device(const DeviceOptions& options = {});
    /// Computes in an existing CUDA context, which may be a borrowed one.
    explicit Device(const cuda::Context& context);
    // A move copies, so a `Device` is never empty.
    Device(const Device&) = default;
    Device& operator=(const Device&) = default;

    Backend backend() const { return backend_->context() ? Backend::cuda : Backend::cpu; }
    std::string name() const { return backend_->name(); }
    /// Its CUDA number, as `DeviceOptions` takes it. Empty for the CPU.
    std::optional<int> index() const { return backend_->index(); }
    Index free_memory() const { return backend_->free_memory(); }

    /// How many blocks of a CUDA kernel run at once, across the whole device. 0 if the kernel does
    /// not fit it, or this is the CPU: use the kernel's element twin then.
    template <class Signature>
    Index resident_blocks(const CudaKernel<Signature>& kernel, const LaunchOptions& options) const {
        return backend_->resident_blocks(kernel.code, options);
    }

    /// Null on the CPU.
    const DeviceLimits* limits() const { return backend_->limits(); }
    /// The CUDA context, for features that only CUDA has. Throws `unsupported` on the CPU.
    const cuda::Context& cuda() const;

    /// Whether the two can use each other's memory.
    bool operator==(const Device& other) const { return identity_ == other.identity_; }
    detail::DeviceBackend& implementation() const { return *backend_; }

private:
    std::shared_ptr<detail::DeviceBackend> backend_;
    const void* identity_;
};

namespace detail {

/// Validates a pointer that Baton did not allocate, since a kernel that read a bad one would break
/// CUDA for the whole process. Throws unless kernels on `device` can read `bytes` from `data` on:
/// `bad_argument` for null or for memory of the wrong kind, `wrong_device` for another GPU's,
/// `out_of_range` for too little.
void check_readable(const Device& device, const void* data, Index bytes, std::string_view action,
                    std::string_view label);

} // namespace detail

} // namespace baton
