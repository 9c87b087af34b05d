// The checks and sums that both simulations make.
#pragma once

#include <baton/compute/buffer.hpp>

namespace particles {

/// Throws `bad_usage`, with the limit, unless there can be so many on this device.
void check_count(const baton::Device& device, baton::Index count, baton::Index bytes_each);

/// Throws `bad_usage` unless the value is finite and within the range.
void check_range(std::string_view name, double value, double low, double high);

/// A flag that kernels raise when the motion blows up, and that the host reads without waiting.
class Alarm {
public:
    Alarm(baton::Queue& queue, std::string remedy);

    baton::Uint32* flag() { return flag_.data(); }
    // Both throw `not_finite` once the flag has been seen, and ever after.
    void glance(baton::Queue& queue);
    void wait_and_check(baton::Queue& queue);

private:
    void note(std::span<const baton::Uint32> flag);

    std::string remedy_;
    baton::Buffer<baton::Uint32> flag_;
    baton::Readback<baton::Uint32> copy_;
    bool raised_ = false;
};

template <class... T> baton::Index bytes_in(const baton::Buffer<T>&... buffers) {
    return ((buffers.size() * sizeof(T)) + ...);
}

/// The sum of all the values. It waits for them.
double sum_of(baton::Queue& queue, const baton::Buffer<float>& values);

} // namespace particles
