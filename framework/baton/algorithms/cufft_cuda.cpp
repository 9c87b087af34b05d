#include <baton/algorithms/cuda/cufft.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/format.h>

namespace baton::detail {
namespace {

SharedLibrary open_first(const std::vector<Path>& folders) {
    // Its number is one behind the toolkit's.
    const std::string name = fmt::format("libcufft.so.{}", CUDA_VERSION / 1000 - 1);
    std::vector<std::string> tried;
    std::string complaint;
    for (const Path& folder : folders) {
        try {
            return SharedLibrary{folder / name};
        } catch (const Error& error) {
            std::error_code unreadable;
            if (exists(folder / name, unreadable)) complaint = fmt::format(" ({})", error.cause());
        }
        tried.push_back(folder.empty() ? "the loader's path" : folder.string());
    }
    throw Error{Errc::unavailable, "open cuFFT", "",
                fmt::format("no {} opens from {}{}; install the CUDA toolkit's cuFFT, set "
                            "CUDA_HOME to its folder, or use the CPU back end",
                            name, fmt::join(tried, ", "), complaint)};
}

} // namespace

std::vector<Path> cufft_folders() {
    std::vector<Path> folders;
    const auto add_toolkit = [&](const Path& root) {
        for (const char* folder : {"lib64", "lib"}) folders.push_back(root / folder);
    };
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"})
        if (const auto root = environment(variable); root && !root->empty()) add_toolkit(*root);
    folders.emplace_back(BATON_TOOLKIT_LIBRARIES);
    add_toolkit("/usr/local/cuda");
    folders.emplace_back();
    return folders;
}

Cufft::Cufft(const std::vector<Path>& folders) {
    const SharedLibrary library = open_first(folders);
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

} // namespace baton::detail
