#include <baton/interop/internal/remedy.hpp>

namespace baton::detail {

std::string sharing_remedy(std::string_view vendor, std::string_view renderer,
                           const Surroundings& surroundings) {
    const auto has = [](std::string_view text, std::string_view part) {
        return text.find(part) != std::string_view::npos;
    };
    if (surroundings.in_wsl)
        return "WSL2 cannot share memory between CUDA and GL; only native Linux avoids the copy.";
    if (has(vendor, "NVIDIA"))
        return "GL may be on another NVIDIA GPU, or behind VirtualGL; leave --device at auto, and "
               "see that CUDA_VISIBLE_DEVICES includes the GPU that drives the display.";
    const std::string capabilities = surroundings.container_capabilities.value_or("");
    if ((surroundings.in_container || surroundings.container_capabilities) &&
        !has(capabilities, "graphics") && !has(capabilities, "all"))
        return "The container lacks NVIDIA's GL; start it with NVIDIA_DRIVER_CAPABILITIES=all.";
    if (has(renderer, "llvmpipe") || has(renderer, "softpipe"))
        return "GL is drawing in software; install NVIDIA's GL libraries and use a display that "
               "the GPU drives, or run with --headless.";
    return "GL is on another GPU; on a hybrid laptop, start the program with "
           "__NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia.";
}

} // namespace baton::detail
