#include "parse.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/gl/format.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace baton::tools {

profile::Resource parse_resource(std::string_view text) {
    const std::string name = lower_case(text);
    if (name == "buffer") return std::nullopt;
    std::string choices = "give buffer, or one of";
    for (const PixelFormat format : gl::all_formats()) {
        if (gl::to_string(format) == name) return format;
        (choices += ' ') += gl::to_string(format);
    }
    throw Error{Errc::bad_usage, "use format", text, choices};
}

profile::Direction parse_direction(std::string_view text) {
    for (const profile::Direction direction : profile::all_directions)
        if (to_string(direction) == lower_case(text)) return direction;
    throw Error{Errc::bad_usage, "use direction", text, "give to-gl, from-gl or both"};
}

profile::Size parse_size(std::string_view text) {
    int rank = 0;
    if (const auto pixels = parse_extent(text, &rank);
        pixels && rank == 2 && !pixels->empty() &&
        std::max(pixels->width, pixels->height) <= max_side)
        return IVec2{int(pixels->width), int(pixels->height)};

    const std::map<std::string, double> units{
        {"", 1},         {"b", 1},    {"k", 0x1p10}, {"kib", 0x1p10}, {"kb", 1e3}, {"m", 0x1p20},
        {"mib", 0x1p20}, {"mb", 1e6}, {"g", 0x1p30}, {"gib", 0x1p30}, {"gb", 1e9}};
    const Index digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const auto number = parse_number<double>(text.substr(0, digits));
    const auto unit = units.find(lower_case(trim(text.substr(digits))));
    const double bytes = number && unit != units.end() ? *number * unit->second : 0;
    if (bytes < 1 || bytes > double(max_resource_bytes))
        throw Error{Errc::bad_usage, "use size", text,
                    "give bytes up to 4GiB, such as 64KiB, or WxH with each from 1 to 16384"};
    return Index(std::ceil(bytes));
}

} // namespace baton::tools
