#include <baton/algorithms/detail/fft/cufft.hpp>

#include <baton/algorithms/fft.hpp>
#include <baton/core/error.hpp>
#include <baton/cuda/internal/toolkit.hpp>

#include <fmt/core.h>

namespace baton::detail {

Cufft::Cufft(const Path& toolkit) {
    const auto files = cuda::internal::in_either_toolkit("libcufft.so.11", "libcufft.so.12");
    constexpr std::string_view remedy =
        "install the CUDA toolkit's cuFFT, set CUDA_HOME to its folder, or use the CPU back end";
    const SharedLibrary library =
        cuda::internal::open_from_toolkit({"cuFFT", files, toolkit, remedy}).library;
    const auto load = [&]<class Function>(Function& function, const char* name) {
        function = library.find<Function>(name);
        if (!function)
            throw Error{Errc::unavailable, "open cuFFT", "", fmt::format("it lacks {}", name)};
    };
    load(GetVersion, "cufftGetVersion");
    load(Create, "cufftCreate");
    load(Destroy, "cufftDestroy");
    load(SetAutoAllocation, "cufftSetAutoAllocation");
    load(MakePlanMany, "cufftMakePlanMany");
    load(SetWorkArea, "cufftSetWorkArea");
    load(SetStream, "cufftSetStream");
    load(ExecC2C, "cufftExecC2C");
    load(ExecR2C, "cufftExecR2C");
    load(ExecC2R, "cufftExecC2R");
}

void Cufft::check(int result, std::string_view action, std::string_view label) {
    enum { success = 0, no_memory = 2, bad_size = 8, not_supported = 16, missing_library = 17 };
    const auto failure = [&](Errc code, std::string_view what) {
        return Error{code, action, label, fmt::format("cuFFT {} (result {})", what, result)};
    };
    switch (result) {
    case success: return;
    case no_memory: throw failure(Errc::out_of_memory, "ran out of memory");
    case bad_size:
    case not_supported: throw failure(Errc::unsupported, "does not take this size");
    case missing_library: throw failure(Errc::unavailable, "cannot open NVRTC or nvJitLink");
    default: throw failure(Errc::driver_failed, "failed");
    }
}

int cufft_version() {
    int version = 0;
    Cufft::check(Cufft{}.GetVersion(&version), "ask for the version", "");
    return version;
}

} // namespace baton::detail
