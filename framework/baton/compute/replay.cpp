#include <baton/compute/replay.hpp>

namespace baton {

void Replay::run(Queue& queue, const std::function<void(Queue&)>& work) {
    if (device_ != queue.device()) {
        recording_.reset();
        last_key_.clear();
        recorded_key_.clear();
        device_ = queue.device();
    }
    const auto stage = queue.time(label_);
    Queue untimed = queue.share(); // A graph would reuse the timer's events on every launch.

    // Recording costs more than launching, so it waits for a sign that the arguments have settled.
    // By then the kernels are loaded, too.
    replayed_ = (key_ == recorded_key_ || key_ == last_key_) && detail::can_record(queue);
    last_key_.clear();
    if (!replayed_) {
        work(untimed);
    } else {
        if (key_ != recorded_key_) {
            if (!recording_) recording_ = detail::make_recording(label_);
            recorded_key_.clear(); // In case the work throws.
            recording_->record(untimed, work);
            recorded_key_ = key_;
        }
        recording_->play(untimed);
    }
    last_key_.swap(key_);
}

} // namespace baton
