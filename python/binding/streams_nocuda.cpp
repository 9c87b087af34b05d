// Without CUDA there are no streams, so there is nothing to order.
#include "streams.hpp"

namespace baton::python {

SideQueue::SideQueue(const Device& device) : queue_(device) {}

// NOLINTBEGIN(readability-convert-member-functions-to-static): as declared for CUDA
Index SideQueue::handle() const {
    return 0;
}
void SideQueue::follow(Index /*stream*/) {}
void SideQueue::hold_back(Index /*stream*/) {}
// NOLINTEND(readability-convert-member-functions-to-static)

std::optional<int> current_cuda_device() {
    return std::nullopt;
}
void finish_all_streams(const Device& /*device*/) {}
void ignore_other_captures(const Device& /*device*/) {}

} // namespace baton::python
