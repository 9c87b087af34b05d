#include <baton/launch/limits.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/format.h>

namespace baton {
namespace {

struct CapabilityLimits {
    Capability capability;
    int threads_per_sm, blocks_per_sm;
    Index shared_kib_per_sm, shared_kib_per_block;
    int registers_per_block = 65536;
};

// clang-format off
constexpr CapabilityLimits capability_table[] = {
    {{5, 0},  2048, 32,  64,  48},
    {{5, 2},  2048, 32,  96,  48},
    {{5, 3},  2048, 32,  64,  48, 32768},
    {{6, 0},  2048, 32,  64,  48},
    {{6, 1},  2048, 32,  96,  48},
    {{6, 2},  2048, 32,  64,  48, 32768},
    {{7, 0},  2048, 32,  96,  96},
    {{7, 2},  2048, 32,  96,  96},
    {{7, 5},  1024, 16,  64,  64},
    {{8, 0},  2048, 32, 164, 163},
    {{8, 6},  1536, 16, 100,  99},
    {{8, 7},  1536, 16, 164, 163},
    {{8, 8},  1536, 16, 100,  99},
    {{8, 9},  1536, 24, 100,  99},
    {{9, 0},  2048, 32, 228, 227},
    {{10, 0}, 2048, 32, 228, 227},
    {{10, 1}, 1536, 24, 228, 227}, // What toolkits before 13 call 11.0.
    {{10, 3}, 2048, 32, 228, 227},
    {{11, 0}, 1536, 24, 228, 227},
    {{12, 0}, 1536, 24, 100,  99},
    {{12, 1}, 1536, 24, 100,  99},
};
// clang-format on

} // namespace

std::optional<Capability> parse_capability(std::string_view text) {
    // In every form the minor is the last digit.
    const bool prefixed = text.starts_with("sm_");
    if (prefixed) text.remove_prefix(3);
    if (text.size() < 2) return std::nullopt;
    const auto minor = parse_number<int>(text.substr(text.size() - 1));
    text.remove_suffix(!prefixed && text[text.size() - 2] == '.' ? 2 : 1);
    const auto major = parse_number<int>(text);
    if (!major || !minor || *major < 1) return std::nullopt;
    return Capability{*major, *minor};
}

std::string to_string(Capability capability) {
    return fmt::format("{}.{}", capability.major, capability.minor);
}

std::vector<Capability> known_capabilities() {
    std::vector<Capability> known;
    for (const CapabilityLimits& row : capability_table) known.push_back(row.capability);
    return known;
}

DeviceLimits limits_of(Capability capability) {
    for (const CapabilityLimits& row : capability_table) {
        if (row.capability != capability) continue;
        return {.capability = capability,
                .threads_per_sm = row.threads_per_sm,
                .blocks_per_sm = row.blocks_per_sm,
                .registers_per_block = row.registers_per_block,
                .shared_per_sm = row.shared_kib_per_sm * 1024,
                .shared_per_block = row.shared_kib_per_block * 1024,
                .shared_reserved_per_block = capability.major >= 8 ? 1024U : 0U};
    }
    std::string known;
    for (const CapabilityLimits& row : capability_table)
        known += fmt::format(" {}", to_string(row.capability));
    throw Error{Errc::unsupported, "look up capability", to_string(capability),
                "the known ones are" + known};
}

} // namespace baton
