#pragma once

#include <optional>
#include <string>

namespace baton {

/// What decides the remedy when a GPU is missing or cannot be shared.
struct Surroundings {
    bool in_wsl = false;
    bool in_container = false;
    std::optional<std::string> visible_devices;        ///< CUDA_VISIBLE_DEVICES
    std::optional<std::string> container_capabilities; ///< NVIDIA_DRIVER_CAPABILITIES

    /// Those of this process.
    static Surroundings here();
};

} // namespace baton
