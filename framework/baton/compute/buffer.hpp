#pragma once

#include <baton/compute/queue.hpp>

#include <span>

namespace baton {

/// An array in a device's memory, in up to three dimensions. It starts with unknown contents.
/// Kernels take it as a `Span`, `Span2`, `Span3` or pointer; a const one is read-only to them.
template <class T> class Buffer {
    static_assert(std::is_trivially_copyable_v<T>, "buffers are copied byte by byte");

public:
    using Element = T;

    Buffer(const Device& device, const Extent& extent, std::string label = "buffer")
        : device_(device), extent_(extent), label_(std::move(label)),
          memory_(device.implementation().allocate(bytes_of(extent, sizeof(T), label_),
                                                   detail::Placement::device, label_)) {}

    /// Holds a copy of `values`.
    Buffer(Queue& queue, std::span<const T> values, std::string label = "buffer")
        : Buffer(queue.device(), values.size(), std::move(label)) {
        queue.copy(values, *this);
    }

    Buffer(Buffer&&) noexcept = default;
    Buffer& operator=(Buffer&&) noexcept = default;

    const Extent& extent() const { return extent_; }
    Index size() const { return extent_.count(); }
    const std::string& label() const { return label_; }

    /// The device's address, for your own launches and for libraries.
    T* data() { return lend().data; }
    const T* data() const { return lend().data; }

    detail::Linear<T> lend() {
        detail::check_present(memory_ || extent_.empty(), "a buffer");
        return {static_cast<T*>(memory_.get()), extent_, &device_, label_};
    }
    detail::Linear<const T> lend() const { return const_cast<Buffer&>(*this).lend(); }

private:
    Device device_;
    Extent extent_;
    std::string label_;
    detail::Allocation memory_;
};

/// Brings results to the host without stalling a frame: `request` now, `take` some frames later.
template <class T> class Readback {
    static_assert(std::is_trivially_copyable_v<T>, "results are copied byte by byte");

public:
    Readback(const Device& device, Index count, std::string label = "readback")
        : device_(device), count_(count), label_(std::move(label)),
          memory_(device.implementation().allocate(bytes_of(count, sizeof(T), label_),
                                                   detail::Placement::host_for_transfers, label_)) {
    }

    /// Starts a copy of a buffer or mapping, replacing any request that has not been taken.
    template <class From> void request(Queue& queue, const From& from) {
        queue.copy(from, *this);
        copy_done_ = queue.mark();
    }

    /// Whether a request has not been taken yet.
    bool pending() const { return copy_done_ != nullptr; }
    /// Waits until `take` would give the values.
    void wait() const {
        if (copy_done_) copy_done_->wait();
    }

    /// Returns the requested values, once per request; empty if they have not arrived. Valid until
    /// the next request.
    std::span<const T> take() {
        if (!copy_done_ || !copy_done_->done()) return {};
        copy_done_.reset();
        return {lend().data, count_};
    }

    detail::Linear<T> lend() {
        detail::check_present(memory_ || count_ == 0, "a readback");
        return {static_cast<T*>(memory_.get()), count_, &device_, label_};
    }

private:
    Device device_;
    Index count_;
    std::string label_;
    detail::Allocation memory_;
    std::unique_ptr<Marker> copy_done_;
};

} // namespace baton
