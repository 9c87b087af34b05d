#include <baton/diagnostics/detail/toolkit.hpp>

#include <baton/algorithms/fft.hpp>
#include <baton/core/text.hpp>
#include <baton/cuda/compiler.hpp>
#include <baton/cuda/internal/versions.hpp>

#include <fmt/core.h>

namespace baton::detail {

std::string cuda_version(const Device& device) {
    return cuda::internal::version_text(device.cuda().device().driver().version());
}

std::string describe_driver(const std::shared_ptr<const cuda::Driver>& driver) {
    return cuda::internal::check_versions(*cuda::Driver::system_unless(driver));
}

std::string describe_devices(const std::shared_ptr<const cuda::Driver>& driver) {
    std::string found;
    for (const cuda::Device& device : cuda::Device::all(cuda::Driver::system_unless(driver)))
        found += fmt::format("{}cuda:{} {}, capability {}, {}", found.empty() ? "" : "; ",
                             device.index(), device.name(), to_string(device.capability()),
                             format_bytes(double(device.total_memory())));
    if (found.empty()) throw Error{Errc::unavailable, "list devices", "", "the driver shows none"};
    return found;
}

std::string describe_nvrtc() {
    const cuda::Compiler compiler;
    compiler.compile({"probe.cu", "__global__ void probe() {}"},
                     {.architecture = compiler.architecture_for(compiler.capabilities().front())});
    return cuda::internal::version_text(compiler.version());
}

std::string describe_cufft() {
    const int version = cufft_version();
    return fmt::format("{}.{}", version / 1000, version % 1000 / 100);
}

} // namespace baton::detail
