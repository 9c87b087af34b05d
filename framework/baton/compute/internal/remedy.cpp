#include <baton/compute/internal/remedy.hpp>

namespace baton::detail {

std::string cuda_remedy(const Error& failure, const Surroundings& surroundings) {
    // Matches the message's text, since a build without CUDA lacks the driver's error codes.
    const auto says = [&](std::string_view words) {
        return failure.cause().find(words) != std::string_view::npos;
    };
    if (says("nvcc failed"))
        return "Install a g++ that the toolkit accepts, or a newer toolkit, and build again.";
    if (says("has no CUDA")) return "Install CUDA toolkit 12 or 13, and build again.";
    if (says("link stub") || says("(34)"))
        return "Take the toolkit's stubs folder out of LD_LIBRARY_PATH.";
    if (says("too old"))
        return "Update the NVIDIA driver: toolkit 12 needs 525 or later, and 13 needs 580.";
    if (says("(200)") || says("(221)") || says("(222)"))
        return "The driver cannot compile this toolkit's code. Update it to the build's CUDA "
               "version, or build on this machine, which adds native code for its GPU.";
    if (says("(804)"))
        return "The container's CUDA is newer than the host's driver, which only data-centre GPUs "
               "allow. Update the host's driver, or use an older image.";
    if (says("(803)"))
        return "The driver's library and kernel module differ; restart the machine after an "
               "update.";
    if (says("(209)"))
        return "This build has no code for the GPU. Name it in CMAKE_CUDA_ARCHITECTURES; below "
               "capability 7.5 that needs toolkit 12.";
    if ((says("(304)") || says("(999)")) && surroundings.in_wsl)
        return "Update the NVIDIA driver on Windows, install none in WSL2, and run wsl --shutdown.";
    if (says("(304)") || says("(999)"))
        return "The driver's kernel module does not answer. See that /dev/nvidia* can be opened; "
               "after a suspend, reload nvidia_uvm or restart the machine.";
    if (says("(2)")) return "The GPU's memory is full; end the programs that nvidia-smi lists.";
    if (surroundings.visible_devices && !says("no NVIDIA driver"))
        return "CUDA_VISIBLE_DEVICES is \"" + *surroundings.visible_devices +
               "\", which may hide the GPU; unset it.";
    if (surroundings.in_wsl)
        return "If there is an NVIDIA GPU, install its driver on Windows, and none in WSL2.";
    if (surroundings.in_container)
        return "If the host has an NVIDIA GPU, start the container with --gpus all.";
    if (says("no NVIDIA driver")) return "If there is an NVIDIA GPU, install its driver.";
    return "See whether nvidia-smi lists the GPU.";
}

} // namespace baton::detail
