// Without CUDA there are no streams, so there is nothing to order.
#include "streams.hpp"

namespace baton::python {

SideQueue::SideQueue(const Device& device) : queue_(device) {}

Index SideQueue::handle() const {
    return 0;
}
Queue& SideQueue::queue_in(Index /*stream*/) {
    return queue_;
}
void SideQueue::follow(Index /*stream*/) {}
void SideQueue::hold_back(Index /*stream*/) {}

std::optional<int> current_cuda_device() {
    return std::nullopt;
}
void finish_all_streams(const Device& /*device*/) {}
void ignore_other_captures(const Device& /*device*/) {}

} // namespace baton::python
