#include <baton/compute/queue.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton {

Queue::Queue(const Device& device)
    : device_(device), backend_(device.implementation().make_queue()) {}

detail::QueueBackend& Queue::implementation() const {
    detail::check_present(backend_ != nullptr, "a queue");
    return *backend_;
}

Queue Queue::share() const {
    implementation(); // Throws if moved from.
    return {device_, backend_};
}

const cuda::Stream& Queue::cuda() const {
    device_.cuda(); // Throws on the CPU back end.
    implementation().expose_stream();
    return *implementation().stream();
}

void Queue::time_into(const std::shared_ptr<Timeline>& timeline) {
    const Track track = device_.backend() == Backend::cuda ? Track::cuda : Track::cpu;
    timer_ = timeline ? std::make_shared<StageTimer>(timeline, track, implementation().make_clock())
                      : nullptr;
}

Index Queue::checked_count(const CopyOperand& from, const CopyOperand& to) const {
    for (const CopyOperand& operand : {from, to})
        detail::check_device(device_, operand.device, operand.label);
    if (from.count != to.count)
        throw Error{
            Errc::size_mismatch, "copy", from.label,
            fmt::format("it has {} elements, and \"{}\" has {}", from.count, to.label, to.count)};
    return from.count;
}

Extent Queue::items_of(const Extent& extent, int rank, const detail::KernelCode& code) {
    if (rank == 1) return extent.count();
    detail::checked_size(extent, rank, code.name);
    return extent;
}

void Queue::run(const detail::KernelCode& code, const Items& items,
                const std::optional<LaunchOptions>& options, void** arguments) {
    if (items.extent.empty()) return;
    const auto stage = time(code.name);
    implementation().launch(code, items, options ? &*options : nullptr, arguments);
}

} // namespace baton
