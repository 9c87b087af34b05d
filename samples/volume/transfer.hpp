// The transfer function: the colour and opacity of each value.
#pragma once

#include <baton/draw/ray_marcher.hpp>

#include <string>
#include <vector>

namespace volume {

using Stop = baton::TransferStop;
/// Two or more stops.
using Transfer = std::vector<Stop>;

inline constexpr baton::Index max_stops = 64;

std::vector<std::string> preset_names();

/// A preset's name, or stops such as "0:000000:0,1:ff8040:0.5". Throws `bad_usage`.
Transfer parse_transfer(std::string_view text);
std::string to_text(const Transfer& transfer);

} // namespace volume
