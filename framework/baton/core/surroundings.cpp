#include <baton/core/surroundings.hpp>

#include <baton/core/system.hpp>

#include <filesystem>

namespace baton {

Surroundings Surroundings::here() {
    const auto exists = [](const char* path) {
        std::error_code unknown;
        return std::filesystem::exists(path, unknown);
    };
    return {.in_wsl = exists("/dev/dxg") || environment("WSL_DISTRO_NAME"),
            .in_container = exists("/.dockerenv") || exists("/run/.containerenv"),
            .visible_devices = environment("CUDA_VISIBLE_DEVICES"),
            .container_capabilities = environment("NVIDIA_DRIVER_CAPABILITIES")};
}

} // namespace baton
