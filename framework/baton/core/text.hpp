// Numbers and sizes, to and from the text that people type and read.
#pragma once

#include <baton/kernel/extent.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace baton {

/// Removes leading and trailing spaces, tabs and line ends.
std::string_view trim(std::string_view text);

/// Removes the byte-order mark that some editors put first.
std::string_view without_byte_order_mark(std::string_view text);

/// Converts ASCII letters to lower case.
std::string lower_case(std::string_view text);

namespace detail {
template <class T>
concept Parsable = same<T, int> || same<T, Index> || same<T, float> || same<T, double>;
}

/// The whole of `text` as an int, Index, float or double, whatever the locale. A leading + is fine.
template <detail::Parsable T> std::optional<T> parse_number(std::string_view text);

/// "1000", "1920x1080" or "64x64x64". Gives the extent, and in `rank` how many numbers there were.
std::optional<Extent> parse_extent(std::string_view text, int* rank = nullptr);

/// "1920x1080", leaving out trailing dimensions of 1.
std::string to_string(const Extent& extent);

/// "512 B", "1.5 MiB".
std::string format_bytes(double bytes);

/// "850 us", "16.7 ms", "2.10 s".
std::string format_duration(double microseconds);

} // namespace baton
