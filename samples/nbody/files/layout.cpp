#include <nbody/files/layout.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace nbody {
namespace {

constexpr Index max_titles = 100, max_headers = 100;
constexpr std::string_view columns_advice =
    "name the columns in order with --columns, as in --columns _,mass,x,y,z,vx,vy,vz (_ skips one)";

Index count_numbers(const Fields& fields) {
    return std::ranges::count_if(fields, [](auto field) { return parse_field(field).has_value(); });
}

/// The first separator that makes `row` this wide and mostly numbers, else the one that finds the
/// most numbers in it.
char separator_of(std::string_view row, Index width) {
    char best = ',';
    Index most = 0;
    Fields fields;
    for (const char separator : separators) {
        split(row, separator, fields);
        const Index numbers = count_numbers(fields);
        if (has_width(fields, width) && 2 * numbers > quantity_names.size()) return separator;
        if (numbers > most) best = separator;
        most = std::max(most, numbers);
    }
    return best;
}

Fields fields_of(std::string_view row, Index width) {
    Fields fields;
    split(row, separator_of(row, width), fields);
    return fields;
}

enum class LineKind { prose, damaged_row, row };

/// When in doubt it says row: a title mistaken for a row gives an error, but a row mistaken for a
/// title loses a body.
LineKind classify_line(std::string_view line) {
    constexpr std::string_view breaks = " \t,;|\"'";
    Index numeric = 0, words = 0;
    bool opens_as_title = false; // With a word, a date or a time.
    for (Index at = line.find_first_not_of(breaks); at != std::string_view::npos;) {
        const Index end = line.find_first_of(breaks, at);
        const std::string_view token = line.substr(at, end - at);
        const Index lead = token.find_first_not_of("+-.");
        const bool digit =
            lead != std::string_view::npos && token[lead] >= '0' && token[lead] <= '9';
        if (numeric + words == 0)
            opens_as_title = !parse_field(token) &&
                             (!digit || token.find_first_of("-/:", lead) != std::string_view::npos);
        ++(digit || parse_field(token) ? numeric : words);
        at = line.find_first_not_of(breaks, end);
    }
    const Index width = quantity_names.size();
    const Fields fields = fields_of(line, width);
    const Index numbers = count_numbers(fields);
    if (numbers >= width - 1) return LineKind::row;
    if (opens_as_title && numeric <= 3 && !has_width(fields, width)) return LineKind::prose;
    return numeric > words || (numbers >= 3 && has_width(fields, width)) ? LineKind::damaged_row
                                                                         : LineKind::prose;
}

/// A line such as "kpc,kpc,kpc,km/s,km/s,km/s,Msun" under the header.
bool holds_units(std::string_view line) {
    const auto has = [&](std::string_view part) { return line.find(part) != line.npos; };
    return (has("/s") || has("/d") || has("/y") || has("[") || has("(")) &&
           classify_line(line) == LineKind::prose && count_numbers(fields_of(line, 0)) == 0;
}

struct HeaderLine {
    Line line;
    Columns columns;
};

/// The lines above the first row.
struct Preamble {
    Lines rows;
    std::vector<Line> titles;       ///< All that is not a comment.
    std::deque<HeaderLine> headers; ///< The last lines, comments too, that name any quantity.
    Index last_line = 0;
};

Preamble read_preamble(const Source& source, Lines lines) {
    Preamble preamble{lines};
    // A line such as "2024" is a title if a header follows, and otherwise a damaged row.
    std::optional<Preamble> before_damage;
    while (const auto line = lines.next()) {
        if (!line->comment) {
            const LineKind kind = classify_line(line->text);
            if (kind == LineKind::row) break;
            if (kind == LineKind::damaged_row && !before_damage) before_damage = preamble;
            if (preamble.titles.size() == max_titles) {
                if (before_damage) break;
                throw source.error_on_line(
                    line->number,
                    fmt::format("there is still no header or row of numbers after {} lines of text",
                                max_titles));
            }
            preamble.titles.push_back(*line);
        }
        preamble.rows = lines;
        if (line->text.empty()) continue;
        preamble.last_line = line->number;
        const Columns columns = columns_from_header(line->text);
        if (columns.named() > 0) preamble.headers.push_back({*line, columns});
        if (preamble.headers.size() > max_headers) preamble.headers.pop_front();
        if (line->comment || !columns.complete()) continue;
        if (const auto next = lines.next_row(); next && holds_units(next->text)) {
            preamble.titles.push_back(*next);
            preamble.rows = lines;
        }
        return preamble;
    }
    return before_damage.value_or(preamble);
}

/// The line that is meant as the header, valid or not. A title may also mention a mass or an x, so
/// the candidates are ranked.
const HeaderLine* choose_header(const Preamble& preamble, std::string_view first_row) {
    const HeaderLine* best = nullptr;
    int best_rank = 0;
    for (const HeaderLine& header : preamble.headers) {
        const Index named = header.columns.named(), width = header.columns.width;
        const bool fits = has_width(fields_of(first_row, width), width);
        const bool plain = !header.line.comment;
        const bool nearest = header.line.number == preamble.last_line;
        if (named < 3 && !(fits && (plain || nearest)) && !(plain && 2 * named > width)) continue;
        const int rank = (plain && named >= 3 ? 4 : 0) + (fits ? 2 : 0) + header.columns.complete();
        if (rank >= best_rank) best = &header;
        best_rank = std::max(best_rank, rank);
    }
    return best;
}

} // namespace

Layout find_layout(const Source& source, std::string_view text, const std::optional<Columns>& given,
                   const baton::Notify& notify) {
    const Preamble preamble = read_preamble(source, Lines{source, text});
    const std::optional<Line> first = Lines{preamble.rows}.next_row();
    if (!first) throw source.error("it holds no bodies: no line is a row of numbers");
    const HeaderLine* header = choose_header(preamble, first->text);

    Layout layout{preamble.rows};
    if (given) {
        layout.columns = *given;
        if (notify && header && header->columns.complete() && header->columns.of != given->of)
            notify(
                fmt::format("{}: using --columns, though the header on line {} gives another order",
                            source.name, header->line.number));
    } else if (header) {
        layout.columns = header->columns;
        if (const auto problem = layout.columns.problem())
            throw source.error_on_line(
                header->line.number,
                fmt::format("{} in the header; {}, or remove this line if it is a title", *problem,
                            columns_advice));
    } else {
        for (const std::string_view name : quantity_names) layout.columns.add(name);
    }
    const Index width = layout.columns.width;
    layout.separator = separator_of(first->text, width);

    if (Fields fields; split(first->text, layout.separator, fields) && !has_width(fields, width)) {
        const std::string expected =
            given    ? fmt::format("--columns lists {}", width)
            : header ? fmt::format("the header on line {} has {}; {}", header->line.number, width,
                                   columns_advice)
                     : fmt::format("a table with no header needs 7 (mass x y z vx vy vz); {}",
                                   columns_advice);
        const Index found = filled_size(fields);
        throw source.error_on_line(first->number, fmt::format("it has {} column{}, but {}", found,
                                                              found == 1 ? "" : "s", expected));
    }

    if (!notify) return layout;
    for (const Line& title : preamble.titles)
        if (!header || title.number != header->line.number)
            notify(fmt::format("{}: skipped line {}, which is not a body: {}", source.name,
                               title.number, excerpt(title.text)));
    if (!given && !header)
        notify(source.name + ": no header names the columns; taking them as mass x y z vx vy vz");
    return layout;
}

} // namespace nbody
