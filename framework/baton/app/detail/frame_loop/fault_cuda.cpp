#include <baton/app/detail/frame_loop/fault_watch.hpp>

#include <baton/cuda/stream.hpp>

namespace baton::detail {

std::optional<std::string> fault_of(const Device& device) try {
    // Creating a stream reports the fault. Unlike synchronising, it is allowed while another thread
    // records a graph.
    const cuda::Stream probe{device.cuda()};
    return std::nullopt;
} catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const cuda::DriverError*>(&failure);
    if (error && error->needs_restart()) return error->what();
    return std::nullopt;
}

} // namespace baton::detail
