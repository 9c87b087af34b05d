// Filters to and from the text that people type.
#include <baton/algorithms/filters/filter.hpp>

#include <baton/core/error.hpp>
#include <baton/core/names.hpp>
#include <baton/core/text.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace baton {
namespace {

constexpr Index not_found = std::string_view::npos;

/// Converts to lower case, and replaces what pasting from a page or a spreadsheet brings along:
/// quotes, tabs, no-break spaces and typographic dashes.
std::string normalise_text(std::string_view typed) {
    constexpr std::pair<std::string_view, char> replacements[]{
        {"\u00a0", ' '}, {"\u2212", '-'}, {"\u2013", '-'}, {"\t", ' '}, {"\"", ' '}, {"'", ' '}};
    typed = without_byte_order_mark(typed);
    std::string text;
    while (!typed.empty()) {
        const auto* found = std::ranges::find_if(
            replacements, [&](const auto& entry) { return typed.starts_with(entry.first); });
        const bool replaced = found != std::end(replacements);
        text += replaced ? found->second : typed.front();
        typed.remove_prefix(replaced ? found->first.size() : 1);
    }
    return lower_case(trim(text));
}

/// The parts that are not empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (Index start = 0; (start = text.find_first_not_of(separators, start)) != not_found;) {
        parts.push_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += parts.back().size();
    }
    return parts;
}

std::string_view without_trailing(std::string_view text, std::string_view characters) {
    return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::optional<double> parse_fraction(std::string_view text) {
    const Index slash = text.find('/');
    if (slash == not_found) return parse_number<double>(text);
    const auto numerator = parse_number<double>(text.substr(0, slash));
    const auto denominator = parse_number<double>(text.substr(slash + 1));
    if (!numerator || !denominator || *denominator == 0) return std::nullopt;
    return *numerator / *denominator;
}

Error bad_matrix(std::string_view cause) {
    return {Errc::bad_usage, "read the matrix", "", cause};
}

Error bad_filter(std::string_view name, std::string_view cause) {
    return {Errc::bad_usage, "use filter", name, cause};
}

FilterKind kind_named(std::string_view name) {
    for (const FilterInfo& info : filter_catalogue())
        if (info.name == name) return info.kind;
    throw bad_filter(name, fmt::format("there is no such filter; there are {}",
                                       fmt::join(names_of(filter_catalogue()), ", ")));
}

struct SettingText {
    std::string_view key, value;
};

/// A value runs up to the next key, since a matrix holds commas. The first key is empty.
std::vector<SettingText> settings_in(std::string_view text) {
    constexpr std::string_view separators = ",: \r\n";
    std::vector<SettingText> settings{{}};
    for (Index equals; (equals = text.find('=')) != not_found; text.remove_prefix(equals + 1)) {
        const std::string_view before = without_trailing(text.substr(0, equals), " ");
        const Index key = before.find_last_of(",: \r\n;]") + 1;
        settings.back().value = trim(without_trailing(before.substr(0, key), separators));
        settings.push_back({before.substr(key), {}});
    }
    settings.back().value = trim(without_trailing(text, separators));
    return settings;
}

void set_from_text(Filter& filter, const SettingText& setting) {
    if (filter.kind() == FilterKind::convolve && setting.key == "matrix")
        return filter.set_matrix(parse_filter_matrix(setting.value));
    filter.get(setting.key); // Reports an unknown name before a bad value.
    const auto number = parse_fraction(without_trailing(setting.value, "; "));
    if (!number)
        throw bad_filter(filter.info().name,
                         fmt::format("{} takes one number{}, not \"{}\"", setting.key,
                                     setting.value.find(',') == not_found
                                         ? ""
                                         : " (write 1.5 with a point, and the next as name=value)",
                                     setting.value));
    filter.set(setting.key, *number);
}

/// What a value without a key sets, as in "box:8".
std::string_view first_key(const Filter& filter, std::string_view value) {
    const auto parameters = filter.info().parameters;
    if (parameters.empty() || (value.front() >= 'a' && value.front() <= 'z')) return value;
    return filter.kind() == FilterKind::convolve ? "matrix" : parameters.front().name;
}

std::string format_rows(const FilterMatrix& matrix, std::string_view in_row,
                        std::string_view between) {
    std::string text;
    for (int i = 0; const double weight : matrix.weights) {
        if (i > 0) text += i % matrix.width == 0 ? between : in_row;
        text += fmt::to_string(weight);
        ++i;
    }
    return matrix.height == 1 && matrix.width > 1 ? text + ';' : text;
}

} // namespace

FilterMatrix parse_filter_matrix(std::string_view text) {
    const std::string clean = normalise_text(text);
    FilterMatrix matrix{0, 0, {}};
    for (const std::string_view row : split(clean, ";]})|\r\n")) {
        const auto numbers = split(row, ", [{(");
        if (numbers.empty()) continue;
        if (++matrix.height == 1) matrix.width = int(numbers.size());
        if (std::ssize(numbers) != matrix.width)
            throw bad_matrix(fmt::format("row {} has {} numbers, and the first has {}",
                                         matrix.height, numbers.size(), matrix.width));
        for (const std::string_view number : numbers) {
            const auto weight = parse_fraction(number);
            if (!weight) throw bad_matrix(fmt::format("\"{}\" is not a number", number));
            matrix.weights.push_back(*weight);
        }
    }
    if (matrix.height == 0) throw bad_matrix("it is empty; write one such as 1,2,1;2,4,2;1,2,1");
    if (matrix.height == 1 && !clean.ends_with(';') && !clean.ends_with("]]")) {
        const int side = int(std::lround(std::sqrt(matrix.width)));
        if (side * side != matrix.width)
            throw bad_matrix(fmt::format("{} numbers do not fill a square; end each row with ';'",
                                         matrix.width));
        matrix.width = matrix.height = side;
    }
    return matrix;
}

Filter parse_filter(std::string_view text) {
    const std::string clean = normalise_text(text);
    const std::string_view whole = clean, name = whole.substr(0, whole.find_first_of(":=, "));
    Filter filter{kind_named(name)};

    std::vector<std::string_view> seen;
    const Index start = std::min(whole.find_first_not_of(":=, ", name.size()), whole.size());
    for (SettingText setting : settings_in(whole.substr(start))) {
        if (setting.key.empty() && setting.value.empty()) continue;
        if (setting.key.empty()) setting.key = first_key(filter, setting.value);
        if (std::ranges::count(seen, setting.key) > 0)
            throw bad_filter(name, fmt::format("{} is given twice", setting.key));
        seen.push_back(setting.key);
        set_from_text(filter, setting);
    }
    if (filter.kind() == FilterKind::convolve && std::ranges::count(seen, "matrix") == 0)
        throw bad_filter(name, "it needs a matrix, as in convolve:matrix=0,-1,0,-1,5,-1,0,-1,0");
    return filter;
}

std::string to_string(const Filter& filter) {
    std::vector<std::string> settings;
    if (const FilterMatrix& matrix = filter.matrix(); filter.kind() == FilterKind::convolve)
        settings.push_back(fmt::format(
            "matrix={}", format_rows(matrix, ",", matrix.width == matrix.height ? "," : ";")));
    for (const FilterParameter& parameter : filter.info().parameters)
        settings.push_back(fmt::format("{}={}", parameter.name, filter.get(parameter.name)));
    return fmt::format("{}{}{}", filter.info().name, settings.empty() ? "" : ":",
                       fmt::join(settings, ","));
}

std::string to_string(const FilterMatrix& matrix) {
    return format_rows(matrix, " ", "; ");
}

std::string describe_filters() {
    std::string text;
    for (const FilterInfo& info : filter_catalogue()) {
        text += fmt::format("{:<11}{}\n", info.name, info.summary);
        if (info.kind == FilterKind::convolve)
            text += fmt::format("  {:<11}Rows such as 1,2,1;2,4,2;1,2,1, with odd sides up to {}\n",
                                "matrix", FilterMatrix::most_side);
        for (const FilterParameter& parameter : info.parameters)
            text +=
                fmt::format("  {:<11}{} ({} to {}, default {})\n", parameter.name,
                            parameter.summary, parameter.least, parameter.most, parameter.initial);
    }
    return text;
}

} // namespace baton
