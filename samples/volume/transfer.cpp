#include "transfer.hpp"

#include <baton/core/error.hpp>
#include <baton/core/names.hpp>
#include <baton/core/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace volume {
namespace {

using namespace baton;

struct Preset {
    std::string_view name, stops;
};

constexpr std::array<Preset, 4> presets{
    {{"ember", "0.04:1838a0:0,0.11:3888e0:0.11,0.18:4030a0:0.01,0.46:801018:0.03,"
               "0.64:d83c08:0.4,0.84:ff9828:1,1:fff0c8:1"},
     {"tissue", "0.1:a04030:0,0.25:e08860:0.05,0.38:e8b890:0.03,0.5:f8f0e0:0.8,1:ffffff:1"},
     {"shells", "0.16:3070ff:0,0.2:3090ff:0.25,0.24:30b0ff:0,0.46:30e090:0,0.5:60e880:0.5,"
                "0.54:a0e860:0,0.76:ffa030:0,0.82:ff7030:1"},
     {"cloud", "0.05:ffffff:0,0.4:ffffff:1"}}};

/// Removes and returns the text up to the next `separator`.
std::string_view take_field(std::string_view& text, char separator) {
    const std::string_view first = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(first.size() + 1, text.size()));
    return trim(first);
}

std::optional<Stop> parse_stop(std::string_view text) {
    const float value = parse_number<float>(take_field(text, ':')).value_or(-1);
    std::string_view hex = take_field(text, ':');
    const float opacity = parse_number<float>(trim(text)).value_or(-1);
    if (hex.starts_with('#')) hex.remove_prefix(1);
    unsigned rgb = 0;
    const bool is_colour =
        hex.size() == 6 && std::from_chars(hex.begin(), hex.end(), rgb, 16).ptr == hex.end();
    if (!is_colour || clamp(value, 0, 1) != value || clamp(opacity, 0, 1) != opacity)
        return std::nullopt;
    return Stop{value, Vec3{float(rgb >> 16), float(rgb >> 8 & 255), float(rgb & 255)} / 255,
                opacity};
}

} // namespace

std::vector<std::string> preset_names() {
    return names_of(presets);
}

Transfer parse_transfer(std::string_view text) {
    const auto refuse = [](const std::string& cause) {
        return Error{Errc::bad_usage, "set", "--transfer", cause};
    };
    text = trim(text);
    for (const Preset& preset : presets)
        if (lower_case(text) == preset.name) text = preset.stops;
    Transfer transfer;
    while (!text.empty() && transfer.size() <= max_stops) {
        const std::string_view words = take_field(text, ',');
        const std::optional<Stop> stop = parse_stop(words);
        if (!stop)
            throw refuse(fmt::format("\"{}\" is neither one of {}, nor a stop VALUE:RRGGBB:OPACITY "
                                     "with both numbers from 0 to 1",
                                     words, fmt::join(preset_names(), ", ")));
        if (!transfer.empty() && stop->value < transfer.back().value)
            throw refuse(fmt::format("\"{}\" has a lower value than the stop before it", words));
        transfer.push_back(*stop);
    }
    if (transfer.size() < 2 || transfer.size() > max_stops)
        throw refuse(fmt::format("it takes from 2 to {} stops", max_stops));
    return transfer;
}

std::string to_text(const Transfer& transfer) {
    std::string text;
    for (const auto& [value, colour, opacity] : transfer)
        text += fmt::format("{}{:.4g}:{:02x}{:02x}{:02x}:{:.4g}", text.empty() ? "" : ",", value,
                            Unorm8{colour.x}.bits, Unorm8{colour.y}.bits, Unorm8{colour.z}.bits,
                            opacity);
    return text;
}

} // namespace volume
