// A table's text, as lines, fields and numbers.
#pragma once

#include <nbody/files/source.hpp>

namespace nbody {

constexpr Index max_line_length = 1 << 20;

struct Line {
    std::string_view text; ///< Without its line end or, for a comment, its mark.
    Index number = 0;
    bool comment = false;
};

/// Iterates over the lines that hold more than blanks and separators. A copy has its own position.
class Lines {
public:
    Lines(const Source& source, std::string_view text) : source_(&source), rest_(text) {}

    std::optional<Line> next();
    /// The next line that is not a comment.
    std::optional<Line> next_row();

private:
    const Source* source_;
    std::string_view rest_;
    Index number_ = 0;
};

/// In order of preference. The space stands for any run of spaces and tabs.
inline constexpr std::array separators{';', '\t', ',', ' '};

using Fields = std::vector<std::string_view>;

/// Fills `fields`, without their quotes and outer blanks, up to any " # " that starts a comment.
/// False if a quote is left open.
bool split(std::string_view line, char separator, Fields& fields);

/// How many there are, not counting empty ones at the end.
Index filled_size(const Fields& fields);

/// Whether these make a row of `width` columns. Spreadsheets leave empty ones beyond it.
bool has_width(const Fields& fields, Index width);

/// A number with either decimal mark, and with Fortran's D or the usual E before its exponent.
std::optional<double> parse_field(std::string_view field);

/// In quotes, shortened, and with no control characters.
std::string excerpt(std::string_view text);

} // namespace nbody
