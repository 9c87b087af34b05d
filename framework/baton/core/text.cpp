#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <memory>

namespace baton {

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const Index first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

template <detail::Parsable T> std::optional<T> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    T value{};
    const char *const first = std::to_address(text.begin()), *const end = first + text.size();
    const auto [stop, problem] = std::from_chars(first, end, value);
    if (problem != std::errc{} || stop != end) return std::nullopt;
    return value;
}

template std::optional<int> parse_number(std::string_view);
template std::optional<Index> parse_number(std::string_view);
template std::optional<float> parse_number(std::string_view);
template std::optional<double> parse_number(std::string_view);

std::optional<Extent> parse_extent(std::string_view text, int* rank) {
    std::array<Index, 3> sizes{1, 1, 1};
    for (int axis = 0; axis < 3; ++axis) {
        const Index cross = text.find_first_of("xX");
        const auto size = parse_number<Index>(trim(text.substr(0, cross)));
        if (!size) break;
        sizes[axis] = *size;
        if (cross == std::string_view::npos) {
            if (rank) *rank = axis + 1;
            return Extent{sizes[0], sizes[1], sizes[2]};
        }
        text.remove_prefix(cross + 1);
    }
    return std::nullopt;
}

std::string to_string(const Extent& extent) {
    if (extent.depth != 1)
        return fmt::format("{}x{}x{}", extent.width, extent.height, extent.depth);
    if (extent.height != 1) return fmt::format("{}x{}", extent.width, extent.height);
    return std::to_string(extent.width);
}

std::string format_bytes(double bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    Index unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
    return fmt::format("{:.{}g} {}", bytes, bytes < 999.5 ? 3 : 4, units[unit]);
}

std::string format_duration(double microseconds) {
    if (microseconds < 9.95) return fmt::format("{:.1f} us", microseconds);
    if (microseconds < 999.5) return fmt::format("{:.0f} us", microseconds);
    if (microseconds < 9995) return fmt::format("{:.2f} ms", microseconds / 1e3);
    if (microseconds < 999950) return fmt::format("{:.1f} ms", microseconds / 1e3);
    return fmt::format("{:.2f} s", microseconds / 1e6);
}

} // namespace baton
