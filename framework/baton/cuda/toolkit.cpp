#include <baton/cuda/toolkit.hpp>

#include <baton/core/error.hpp>

#include <fmt/ranges.h>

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

} // namespace

ToolkitLibrary open_from_toolkit(const ToolkitSearch& search) {
    std::vector<std::string> tried;
    std::string complaint;
    for (const auto& [folder, headers] : places_to_look(search.only_in)) {
        for (const std::string& name : search.file_names) {
            try {
                return {SharedLibrary{folder / name}, folder, headers};
            } catch (const Error& error) {
                std::error_code unreadable;
                if (exists(folder / name, unreadable))
                    complaint = fmt::format(" ({})", error.cause());
            }
        }
        tried.push_back(folder.empty() ? "the loader's path" : folder.string());
    }
    throw Error{Errc::unavailable, fmt::format("open {}", search.title), "",
                fmt::format("no {} opens from {}{}; {}", fmt::join(search.file_names, " or "),
                            fmt::join(tried, ", "), complaint, search.remedy)};
}

} // namespace baton::cuda::internal
