#include <nbody/files/layout.hpp>

#include <baton/core/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace nbody {
namespace {

constexpr Index max_titles = 100, max_headers = 100;

/// What to do about rows like this one. Its example keeps what is `known` of the columns.
std::string columns_advice(const Fields& row, const Columns& known = {}) {
    std::vector<std::string_view> names(filled_size(row), "_");
    std::vector<std::string_view> missing;
    for (Index q = 0; q < known.of.size(); ++q)
        if (known.of[q] && known.width == names.size())
            names[*known.of[q]] = quantity_names[q];
        else
            missing.push_back(quantity_names[q]);
    for (Index i = names.size(); i-- > 0 && !missing.empty();)
        if (names[i] == "_" && parse_field(row[i])) {
            names[i] = missing.back();
            missing.pop_back();
        }
    if (!missing.empty())
        return "a body takes seven numbers, so add columns for those that are missing";
    names.resize(std::min<Index>(names.size(), 100));
    return fmt::format("name the columns in their order, as in --columns {}{}",
                       fmt::join(names, ","),
                       names.size() > quantity_names.size() ? " (_ skips one)" : "");
}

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

/// The numbers of a line that has one to three and nothing else, such as a count and a time.
Fields figures_in(std::string_view line) {
    Fields fields;
    if (!split(line, separator_of(line, 0), fields)) return {};
    fields.resize(filled_size(fields));
    return fields.size() <= 3 && count_numbers(fields) == fields.size() ? fields : Fields{};
}

/// As pandas heads a table that has no names: "0,1,2,3,4,5,6".
bool numbers_the_columns(std::string_view line) {
    Fields fields = fields_of(line, 0);
    std::erase(fields, "");
    for (Index i = 0; i < fields.size(); ++i)
        if (fields[i] != std::to_string(i)) return false;
    return fields.size() >= quantity_names.size();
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
    std::optional<Line> last_comment{};
};

/// Whether the only titles that look like damaged rows are figures, and one counts the rows.
bool has_count(const Preamble& preamble) {
    Index rows = 0;
    for (Lines ahead = preamble.rows; ahead.next_row();) ++rows;
    bool found = false;
    for (const Line& title : preamble.titles) {
        const Fields figures = figures_in(title.text);
        if (figures.empty() && classify_line(title.text) != LineKind::prose) return false;
        found |= std::ranges::count(figures, std::to_string(rows)) > 0;
    }
    return found;
}

Preamble read_preamble(const Source& source, Lines lines) {
    Preamble preamble{lines};
    // A line such as "2024" is a title if a header follows or it counts the rows, and otherwise a
    // damaged row.
    std::optional<Preamble> before_damage;
    while (const auto line = lines.next()) {
        if (!line->comment) {
            const LineKind kind =
                numbers_the_columns(line->text) ? LineKind::prose : classify_line(line->text);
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
        preamble.last_comment = line->comment ? line : std::nullopt;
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
    return before_damage && !has_count(preamble) ? *before_damage : preamble;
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

bool has_grammar(std::string_view line) {
    const std::string words = ' ' + baton::lower_case(line) + ' ';
    return std::ranges::any_of(std::array{" the ", " of ", " for ", " and ", " in ", " with ",
                                          " from ", " by ", " to ", " is "},
                               [&](const char* word) { return words.find(word) != words.npos; });
}

/// A line with a label for each of the columns, though too few that are known. A comment is left
/// alone unless most of its words are like symbols.
std::optional<Line> unknown_header(const Preamble& preamble, Index width) {
    const auto is_symbol = [](std::string_view label) {
        return label.size() <= 2 || label.find_first_of("_0123456789") != label.npos;
    };
    std::vector<Line> lines = preamble.titles;
    if (preamble.last_comment) lines.push_back(*preamble.last_comment);
    for (const Line& line : lines)
        for (const char separator : separators)
            if (const Fields labels = labels_of(line.text, separator);
                labels.size() == width &&
                (count_numbers(labels) == 0 || numbers_the_columns(line.text)) &&
                (line.comment ? 2 * Index(std::ranges::count_if(labels, is_symbol)) > width &&
                                    !has_grammar(line.text)
                              : separator != ' ' || !has_grammar(line.text)))
                return line;
    return std::nullopt;
}

/// Whether a whole row comes after any lines of figures.
bool has_figures_above_rows(Lines lines) {
    std::optional<Line> line = lines.next_row();
    if (figures_in(line.value().text).empty()) return false;
    while (line && !figures_in(line->text).empty()) line = lines.next_row();
    return line && classify_line(line->text) == LineKind::row;
}

/// R's write.table puts a name before each row, and none above those.
bool has_row_names(const Layout& layout, std::string_view header) {
    Lines rows = layout.rows;
    Fields fields;
    const std::string_view first = rows.next_row().value().text;
    split(first, layout.separator, fields);
    if (filled_size(fields) != layout.columns.width + 1) return false;
    if (header.starts_with('"') && header.ends_with('"') && first.starts_with('"')) return true;
    if (!parse_field(fields[0])) return std::ranges::count(layout.columns.of, Index{0}) > 0;
    // Unless it is told otherwise, it numbers them.
    Index number = 0;
    for (rows = layout.rows; const auto row = rows.next_row();)
        if (!split(row->text, layout.separator, fields) || fields.empty() ||
            fields[0] != std::to_string(++number))
            return false;
    return number > 1;
}

} // namespace

Layout find_layout(const Source& source, std::string_view text, const std::optional<Columns>& given,
                   const baton::Notify& notify) {
    const Preamble preamble = read_preamble(source, Lines{source, text});
    const std::optional<Line> first = Lines{preamble.rows}.next_row();
    if (!first)
        throw source.error("it holds no bodies: no line is a row of numbers, and those that start "
                           "with # are comments");
    const Fields cells = fields_of(first->text, quantity_names.size());
    const Index found = filled_size(cells);
    const HeaderLine* header = choose_header(preamble, first->text);

    Layout layout{preamble.rows};
    const char* const or_remove =
        found == quantity_names.size() && !(header && header->columns.named() >= 3)
            ? ", or remove this line if it is a title"
            : "";
    if (given) {
        layout.columns = *given;
        const auto agrees = [](auto named, auto listed) { return !named || named == listed; };
        if (notify && header && header->columns.width == given->width &&
            header->columns.named() >= 3 &&
            !std::ranges::equal(header->columns.of, given->of, agrees))
            notify(
                fmt::format("{}: using --columns, though the header on line {} gives another order",
                            source.name, header->line.number));
    } else if (header) {
        layout.columns = header->columns;
        if (const auto problem = layout.columns.problem())
            throw source.error_on_line(header->line.number,
                                       fmt::format("{} in the header; {}{}", *problem,
                                                   columns_advice(cells, header->columns),
                                                   or_remove));
    } else {
        if (const auto line = unknown_header(preamble, found))
            throw source.error_on_line(
                line->number, fmt::format("{} looks like a header, but has none of the names mass, "
                                          "x, y, z, vx, vy and vz; {}{}",
                                          excerpt(line->text), columns_advice(cells), or_remove));
        for (const std::string_view name : quantity_names) layout.columns.add(name);
    }
    layout.separator = separator_of(first->text, layout.columns.width);
    if (!given && header && has_row_names(layout, baton::trim(header->line.text))) {
        layout.columns.prepend();
        if (notify)
            notify(source.name + ": rows have one more cell than the header; taking the first as "
                                 "their name");
    }

    const Index width = layout.columns.width;
    if (Fields fields; split(first->text, layout.separator, fields) && !has_width(fields, width)) {
        if (has_figures_above_rows(preamble.rows))
            throw source.error_on_line(
                first->number, fmt::format("{} is neither a body nor the number of rows below it; "
                                           "if none is missing, remove the lines above them",
                                           excerpt(first->text)));
        const std::string advice = columns_advice(fields);
        const std::string expected =
            given ? fmt::format("--columns lists {}", width)
            : header
                ? fmt::format("the header on line {} has {}; {}", header->line.number, width,
                              advice)
                : fmt::format("a table with no header needs 7 (mass x y z vx vy vz); {}", advice);
        const Index count = filled_size(fields);
        throw source.error_on_line(first->number, fmt::format("it has {} column{}, but {}", count,
                                                              count == 1 ? "" : "s", expected));
    }

    if (!notify) return layout;
    if (!given && layout.columns.mixes_units())
        notify(source.name + ": the axes have different units, and none is converted");
    for (const Line& title : preamble.titles)
        if (!header || title.number != header->line.number)
            notify(fmt::format("{}: skipped line {}, which is not a body: {}", source.name,
                               title.number, excerpt(title.text)));
    if (!given && !header)
        notify(source.name + ": no header names the columns; taking them as mass x y z vx vy vz");
    return layout;
}

} // namespace nbody
