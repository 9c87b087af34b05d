#include <nbody/files/table.hpp>

#include <baton/core/text.hpp>

#include <nbody/files/odd_rows.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace nbody {
namespace {

/// Whether the mark at `at` could as well group thousands, as in 1,234 but not 0,234 or 1,23.
bool could_group_thousands(std::string_view number, Index at) {
    const Index first = number.find_first_of("0123456789");
    return first < at && at - first <= 3 && number[first] != '0' && number.size() == at + 4 &&
           number.find_first_not_of("0123456789", at + 1) == std::string_view::npos;
}

/// Checks that a table uses one decimal mark, so that a thousands separator is never read as one.
class DecimalMark {
public:
    DecimalMark(const Source& source, char separator)
        : source_(source), usual_(separator == ';' ? ',' : '.') {}

    void check(std::string_view number, Index line) {
        const auto mark = std::ranges::find_if(number, [](char c) { return c == '.' || c == ','; });
        if (mark == number.end()) return;
        if (mark_ == 0) {
            mark_ = *mark;
            first_ = {number, line};
        }
        if (*mark != mark_)
            throw source_.error_on_line(
                line, fmt::format("{} is ambiguous beside {} on line {}; use one decimal mark "
                                  "and no thousands separators",
                                  excerpt(number), excerpt(first_.text), first_.number));
        certain_ =
            certain_ || mark_ == usual_ || !could_group_thousands(number, mark - number.begin());
    }

    /// Throws if no number in the whole table showed what its mark means.
    void finish() const {
        if (mark_ == 0 || certain_) return;
        throw source_.error_on_line(
            first_.number, fmt::format("{} is ambiguous; write decimals with '{}' and use no "
                                       "thousands separators",
                                       excerpt(first_.text), usual_));
    }

private:
    const Source& source_;
    char usual_, mark_ = 0;
    Line first_;
    bool certain_ = false;
};

std::string why_unreadable(Index quantity, std::string_view field) {
    if (field.empty()) return fmt::format("{} is empty", quantity_names[quantity]);
    const bool grouped =
        std::ranges::count_if(field, [](char c) { return c == '.' || c == ','; }) > 1;
    return fmt::format("{} is {}, which is not a number that a double holds{}",
                       quantity_names[quantity], excerpt(field),
                       grouped ? "; remove any thousands separators" : "");
}

} // namespace

Bodies read_table(const Source& source, std::string_view text, const std::optional<Columns>& given,
                  const baton::Notify& notify) {
    text = baton::without_byte_order_mark(text);
    const Layout layout = find_layout(source, text, given, notify);
    auto [rows, columns, separator] = layout;
    const auto tell = [&](std::string_view notice) {
        if (notify) notify(fmt::format("{}: {}", source.name, notice));
    };
    if (const auto notice = describe_commented_rows({source, text}, layout)) tell(*notice);

    Index count = 0;
    for (Lines ahead = rows; ahead.next_row();) ++count;
    source.check_count(count, sizeof(Body), text.size());
    Bodies bodies;
    bodies.all.reserve(count);

    DecimalMark mark{source, separator};
    Fields fields;
    Index last_line = 0;
    while (const auto row = rows.next_row()) {
        const auto refuse = [&](std::string_view cause) {
            return source.error_on_line(row->number, cause);
        };
        if (!split(row->text, separator, fields)) throw refuse("a quote is not closed");
        if (is_labelled_as_total(fields)) {
            tell(fmt::format("skipped line {}, which is labelled as a total: {}", row->number,
                             excerpt(row->text)));
            continue;
        }
        if (!has_width(fields, columns.width))
            throw refuse(fmt::format("expected {} columns, but found {} in {}", columns.width,
                                     filled_size(fields), excerpt(row->text)));
        Quantities values{};
        for (Index q = 0; q < values.size(); ++q) {
            const std::string_view field = fields[*columns.of[q]];
            const auto value = parse_field(field);
            if (!value) throw refuse(why_unreadable(q, field));
            if (const auto problem = why_invalid(q, *value)) throw refuse(*problem);
            mark.check(field, row->number);
            values[q] = *value;
        }
        bodies.all.push_back(body_from(values, Kind::star));
        last_line = row->number;
    }
    mark.finish();
    if (bodies.all.empty()) throw source.error("it holds no bodies");
    if (ends_with_sums(bodies.all))
        tell(fmt::format("line {} is read as a body, but holds the sums of the rows above it; "
                         "remove it if it is a row of totals",
                         last_line));
    return bodies;
}

void write_csv(const baton::Path& path, const Bodies& bodies) {
    baton::OutputFile file{path};
    file.write("x,y,z,vx,vy,vz,mass\n");
    constexpr Index longest_number = 24; // -2.2250738585072014e-308
    std::array<char, quantity_names.size() * (longest_number + 1)> row{};
    for (Index n = 0; n < bodies.all.size(); ++n) {
        check_before_writing(path, bodies, n);
        const Quantities values = quantities_of(bodies.all[n]);
        char* end = row.data();
        for (const Index q : {1, 2, 3, 4, 5, 6, 0}) {
            end = std::to_chars(end, end + longest_number, values[q]).ptr;
            *end++ = q == 0 ? '\n' : ',';
        }
        file.write({row.data(), end});
    }
    file.commit();
}

} // namespace nbody
