#include <baton/cuda/detail/nvrtc.hpp>

#include <baton/core/error.hpp>
#include <baton/cuda/internal/toolkit.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace baton::cuda::internal {

Nvrtc::Nvrtc(const Path& toolkit) {
    const auto [library, folder, headers] =
        open_from_toolkit({"NVRTC",
                           {"libnvrtc.so.13", "libnvrtc.so.12"},
                           toolkit,
                           "install the CUDA toolkit, or set CUDA_HOME to its folder"});
#define BATON_LOAD(name)                                                                           \
    name = library.find<decltype(name)>("nvrtc" #name);                                            \
    if (!name) throw Error{Errc::unavailable, "open NVRTC", "", "it lacks nvrtc" #name};
    BATON_NVRTC_CALLS(BATON_LOAD)
#undef BATON_LOAD

    int major = 0, minor = 0, count = 0;
    Version(&major, &minor);
    version = 1000 * major + 10 * minor;
    // NVRTC loads this library by its bare name. Outside the loader's search path, that works only
    // if it is loaded already.
    const Path builtins = folder / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
    std::error_code unreadable;
    if (exists(builtins, unreadable)) [[maybe_unused]]
        const SharedLibrary kept{builtins};

    GetNumSupportedArchs(&count);
    architectures.resize(count);
    GetSupportedArchs(architectures.data());
    std::ranges::sort(architectures);
    if (exists(headers / "cuda_fp16.h", unreadable)) header_folders = {headers, headers / "cccl"};
}

} // namespace baton::cuda::internal
