// Parses the names and sizes in flags and saved reports. Each function throws `bad_usage`.
#pragma once

#include <baton/diagnostics/profile/plan.hpp>

namespace baton::tools {

inline constexpr Index max_resource_bytes = Index{4} << 30, max_resources = 256;
inline constexpr int max_side = 16384, max_latency = 8;

profile::Resource parse_resource(std::string_view text);
profile::Direction parse_direction(std::string_view text);
/// "4096", "64KiB", "1.5 MB" or "1920x1080".
profile::Size parse_size(std::string_view text);

} // namespace baton::tools
