#include <nbody/files/odd_rows.hpp>

#include <baton/core/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace nbody {

bool is_labelled_as_total(const Fields& row) {
    constexpr auto words = std::to_array<std::string_view>(
        {"total", "totals", "total mass", "grand total", "subtotal", "sum", "mean", "average"});
    return std::ranges::any_of(row, [&](std::string_view cell) {
        return !cell.empty() && cell[0] >= 'A' &&
               std::ranges::count(words, baton::lower_case(cell.substr(0, cell.find(':')))) > 0;
    });
}

bool ends_with_sums(const std::vector<Body>& bodies) {
    if (bodies.size() < 3) return false;
    const Quantities last = quantities_of(bodies.back());
    Quantities sums{}, sizes{};
    for (const Body& body : std::span{bodies}.first(bodies.size() - 1))
        for (Index q = 0; const double value : quantities_of(body)) {
            sums[q] += value;
            sizes[q++] += std::abs(value);
        }
    for (Index q = 0; q < last.size(); ++q) // A spreadsheet may round them.
        if (std::abs(last[q] - sums[q]) > 5e-3 * std::abs(sums[q]) + 1e-12 * sizes[q]) return false;
    // A body at rest at the centre of a symmetric system can match by chance.
    return std::count(last.begin() + 1, last.end(), 0.0) < 6;
}

std::optional<std::string> describe_commented_rows(Lines lines, const Layout& layout) {
    constexpr Index most_named = 5;
    std::vector<Index> numbers;
    Index count = 0;
    Fields fields;
    const auto is_number = [&](std::optional<Index> column) {
        return parse_field(fields[*column]).has_value();
    };
    while (const auto line = lines.next())
        if (line->comment && split(line->text, layout.separator, fields) &&
            has_width(fields, layout.columns.width) &&
            std::ranges::all_of(layout.columns.of, is_number) && count++ < most_named)
            numbers.push_back(line->number);
    if (count == 0) return std::nullopt;
    return fmt::format("skipped as comments, though they look like rows: line{} {}{}. To read one, "
                       "remove its mark, or quote its first cell if the mark is a part of that",
                       count > 1 ? "s" : "", fmt::join(numbers, ", "),
                       count > most_named ? fmt::format(" and {} more", count - most_named) : "");
}

} // namespace nbody
