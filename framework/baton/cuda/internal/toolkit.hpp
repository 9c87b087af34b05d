// Finds the toolkit's libraries at run time, for this layer and those that build on it.
#pragma once

#include <baton/core/files.hpp>
#include <baton/core/system.hpp>

#include <vector>

namespace baton::cuda::internal {

struct ToolkitLibrary {
    SharedLibrary library;
    Path folder; ///< Empty if the loader found it on its own path.
    Path headers;
};

struct ToolkitSearch {
    std::string_view title;
    std::vector<std::string> file_names; ///< Any will do; the first is preferred.
    Path only_in;                        ///< A toolkit's root, in place of the usual places.
    std::string_view remedy;
};

/// A library's names in toolkits 12 and 13, with this build's first. A package may meet either.
std::vector<std::string> in_either_toolkit(std::string in_12, std::string in_13);

/// Throws `unavailable`, saying where it looked.
ToolkitLibrary open_from_toolkit(const ToolkitSearch& search);

} // namespace baton::cuda::internal
