#pragma once

#include <baton/io/photo.hpp>

#include <condition_variable>

namespace filters {

/// Bounds the pixels that all of a batch's jobs hold at once.
class PixelBudget {
public:
    explicit PixelBudget(baton::Index most) : most_(most) {}

    baton::Index most() const { return most_; }

    /// Waits until they fit, or until nothing else is held. They are held while the result lives.
    std::shared_ptr<void> hold(baton::Index pixels) {
        std::unique_lock lock{mutex_};
        freed_.wait(lock, [&] { return held_ == 0 || held_ + pixels <= most_; });
        held_ += pixels;
        lock.unlock();
        return {nullptr, [this, pixels](void* /*unused*/) {
                    const std::scoped_lock freeing{mutex_};
                    held_ -= pixels;
                    freed_.notify_all();
                }};
    }

private:
    const baton::Index most_;
    baton::Index held_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
};

} // namespace filters
