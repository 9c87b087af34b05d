#pragma once

#include <baton/cuda/context.hpp>

#include <optional>

namespace baton::cuda {

/// A device must meet all of these.
struct DeviceChoice {
    std::optional<int> index{};
    /// Part of its name, ignoring case.
    std::string name{};
    Capability least{};
    /// Is told why a faster device could not be used.
    Notify notify = print_notice;
};

/// The primary context of the fastest device that suits the choice and opens. Throws `unavailable`,
/// with each device's reason, if none does.
Context open_context(const DeviceChoice& choice = {},
                     const std::shared_ptr<const Driver>& driver = Driver::system());

} // namespace baton::cuda
