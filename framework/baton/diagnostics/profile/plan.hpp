// Which cases a sweep holds.
#pragma once

#include <baton/diagnostics/profile/report.hpp>

#include <variant>

namespace baton::profile {

/// Bytes, or a texture's width and height. Bytes are rounded up to whole rows or 16-byte words.
using Size = std::variant<Index, IVec2>;

/// Each list that is given narrows the sweep to its values. Left empty, sizes run from 4 KiB to 256
/// MiB for buffers and RGBA8 textures, with other formats and counts at one size.
struct PlanOptions {
    std::vector<Route> routes{};
    std::vector<Resource> resources{};
    std::vector<Direction> directions{};
    std::vector<Size> sizes{};
    std::vector<Index> counts{};
    std::vector<int> latencies{}; ///< For `export`, which 0 rules out.
    std::optional<bool> batched{};
    bool bare = true;   ///< Whether to measure `map` and `copy` by bare driver calls too.
    bool quick = false; ///< Fewer default values for the lists that are left empty.
    Index largest_bytes = Index{256} << 20; ///< The largest size, if `sizes` is empty.
};

inline constexpr Index most_cases = 10000;

/// The `largest_bytes` that keeps a quick sweep quick.
constexpr Index quick_bytes(bool is_software_gl) {
    return Index{is_software_gl ? 4U : 16U} << 20;
}

/// The cases in table order: those that move the same data by different ways are adjacent. Throws
/// `bad_usage` if the options leave nothing or too much, or give a buffer a width and height.
std::vector<Case> plan(const PlanOptions& options);

} // namespace baton::profile
