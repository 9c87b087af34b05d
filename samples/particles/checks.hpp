// Checks on counts, settings and motion, and the totals that both simulations report.
#pragma once

#include <baton/compute/buffer.hpp>

namespace particles {

/// Throws `bad_usage`, with the limit, unless this many particles fit on the device.
void check_count(const baton::Device& device, baton::Index count, baton::Index bytes_each);

/// Throws `bad_usage` unless the value is finite and within the range.
void check_range(std::string_view name, double value, double low, double high);

/// A flag that kernels set when the motion blows up, and that the host reads without waiting.
class BlowUpFlag {
public:
    BlowUpFlag(baton::Queue& queue, std::string remedy);

    baton::Uint32* device_flag() { return flag_.data(); }
    // Once either has seen the flag set, both throw `not_finite` on every call.
    void poll(baton::Queue& queue);
    void wait_and_check(baton::Queue& queue);

private:
    void throw_if_set(std::span<const baton::Uint32> flag);

    std::string remedy_;
    baton::Buffer<baton::Uint32> flag_;
    baton::Readback<baton::Uint32> copy_;
    bool seen_ = false;
};

template <class... T> baton::Index bytes_in(const baton::Buffer<T>&... buffers) {
    return ((buffers.size() * sizeof(T)) + ...);
}

/// The sum of all the values. Waits for the device.
double sum_of(baton::Queue& queue, const baton::Buffer<float>& values);

} // namespace particles
