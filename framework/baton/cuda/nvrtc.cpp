#include <baton/cuda/nvrtc.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace baton::cuda::internal {
namespace {

/// Empty `libraries` means the loader's own path.
struct Place {
    Path libraries, headers;
};

std::vector<Place> places_to_look(const Path& toolkit) {
    std::vector<Place> places;
    const auto add_toolkit = [&](const Path& root) {
        for (const char* folder : {"lib64", "lib"})
            places.push_back({root / folder, root / "include"});
    };
    if (!toolkit.empty()) {
        add_toolkit(toolkit);
        return places;
    }
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"})
        if (const auto root = environment(variable); root && !root->empty()) add_toolkit(*root);
    places.push_back({BATON_TOOLKIT_LIBRARIES, BATON_TOOLKIT_HEADERS});
    add_toolkit("/usr/local/cuda");
    places.push_back({"", "/usr/include"});
    return places;
}

bool is_there(const Path& path) {
    std::error_code unreadable;
    return exists(path, unreadable);
}

std::pair<SharedLibrary, Place> open_first(const std::vector<Place>& places) {
    std::vector<std::string> folders;
    std::string complaint;
    for (const Place& place : places) {
        for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12"}) {
            try {
                return {SharedLibrary{place.libraries / name}, place};
            } catch (const Error& error) {
                if (is_there(place.libraries / name))
                    complaint = fmt::format(" ({})", error.cause());
            }
        }
        folders.push_back(place.libraries.empty() ? "the loader's path" : place.libraries.string());
    }
    throw Error{Errc::unavailable, "open NVRTC", "",
                fmt::format("no libnvrtc 12 or 13 opens from {}{}; install the CUDA toolkit, or "
                            "set CUDA_HOME to its folder",
                            fmt::join(folders, ", "), complaint)};
}

} // namespace

Nvrtc::Nvrtc(const Path& toolkit) {
    const auto [library, place] = open_first(places_to_look(toolkit));
#define BATON_LOAD(name)                                                                           \
    name = library.find<decltype(name)>("nvrtc" #name);                                            \
    if (!name) throw Error{Errc::unavailable, "open NVRTC", "", "it lacks nvrtc" #name};
    BATON_NVRTC_CALLS(BATON_LOAD)
#undef BATON_LOAD

    int major = 0, minor = 0, count = 0;
    Version(&major, &minor);
    version = 1000 * major + 10 * minor;
    // NVRTC asks for this by its bare name, which off the loader's path works only if it is open.
    const Path builtins = place.libraries / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor);
    if (is_there(builtins)) [[maybe_unused]]
        const SharedLibrary kept{builtins};

    GetNumSupportedArchs(&count);
    architectures.resize(count);
    GetSupportedArchs(architectures.data());
    std::ranges::sort(architectures);
    if (is_there(place.headers / "cuda_fp16.h"))
        header_folders = {place.headers, place.headers / "cccl"};
}

} // namespace baton::cuda::internal
