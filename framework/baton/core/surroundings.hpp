#pragma once

#include <optional>
#include <string>

namespace baton {

/// Facts about the environment, used to suggest a fix when a GPU is missing or cannot be shared.
struct Surroundings {
    bool in_wsl = false;
    bool in_container = false;
    std::optional<std::string> visible_devices;        ///< CUDA_VISIBLE_DEVICES
    std::optional<std::string> container_capabilities; ///< NVIDIA_DRIVER_CAPABILITIES

    /// Inspects this process's environment.
    static Surroundings here();
};

} // namespace baton
