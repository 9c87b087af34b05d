#include <baton/cuda/internal/toolkit.hpp>

#include <baton/core/error.hpp>

#include <cuda.h>
#include <fmt/ranges.h>

namespace baton::cuda::internal {
namespace {

/// Empty `libraries` means the loader's own path.
struct SearchPath {
    Path libraries, headers;
};

std::vector<SearchPath> search_paths(const Path& toolkit) {
    std::vector<SearchPath> paths;
    const auto add_toolkit = [&](const Path& root) {
        for (const char* folder : {"lib64", "lib"})
            paths.push_back({root / folder, root / "include"});
    };
    if (!toolkit.empty()) {
        add_toolkit(toolkit);
        return paths;
    }
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"})
        if (const auto root = environment(variable); root && !root->empty()) add_toolkit(*root);
    paths.push_back({BATON_TOOLKIT_LIBRARIES, BATON_TOOLKIT_HEADERS});
    add_toolkit("/usr/local/cuda");
    paths.push_back({"", "/usr/include"});
    return paths;
}

} // namespace

std::vector<std::string> in_either_toolkit(std::string in_12, std::string in_13) {
    if (CUDA_VERSION >= 13000) in_12.swap(in_13);
    return {std::move(in_12), std::move(in_13)};
}

ToolkitLibrary open_from_toolkit(const ToolkitSearch& search) {
    std::vector<std::string> tried;
    std::string load_error;
    for (const auto& [folder, headers] : search_paths(search.only_in)) {
        for (const std::string& name : search.file_names) {
            try {
                return {SharedLibrary{folder / name}, folder, headers};
            } catch (const Error& error) {
                std::error_code unreadable;
                if (exists(folder / name, unreadable))
                    load_error = fmt::format(" ({})", error.cause());
            }
        }
        tried.push_back(folder.empty() ? "the loader's path" : folder.string());
    }
    throw Error{Errc::unavailable, fmt::format("open {}", search.title), "",
                fmt::format("no {} opens from {}{}; {}", fmt::join(search.file_names, " or "),
                            fmt::join(tried, ", "), load_error, search.remedy)};
}

} // namespace baton::cuda::internal
