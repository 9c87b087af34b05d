#include <nbody/files/fields.hpp>

#include <baton/core/text.hpp>

#include <algorithm>

namespace nbody {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/// The length of the comment mark that `text` starts with, or 0.
Index comment_mark(std::string_view text) {
    if (text.starts_with("//")) return 2;
    if (!text.starts_with('#') && !text.starts_with('%')) return 0;
    // A row that starts with a spreadsheet's error value must be reported, not taken for a comment.
    for (const char* failure : {"#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!"})
        if (text.starts_with(failure)) return 0;
    return std::min(text.find_first_not_of(text.front()), text.size());
}

/// Where the quote that opens at `open` closes. A doubled quote is an escaped quote.
Index closing_quote(std::string_view line, Index open) {
    Index close = line.find(line[open], open + 1);
    while (close != npos && close + 1 < line.size() && line[close + 1] == line[open])
        close = line.find(line[open], close + 2);
    return close;
}

Index line_end(std::string_view text, Index from) {
    const auto ends = [](char c) { return c == '\n' || c == '\r'; };
    return std::find_if(text.begin() + from, text.end(), ends) - text.begin();
}

/// Where the first row of `text` ends: a spreadsheet's quoted cell may hold line breaks.
Index row_end(std::string_view text) {
    const auto is_separator = [](char c) { return c == ',' || c == ';' || c == '\t'; };
    Index end = line_end(text, 0);
    if (comment_mark(baton::trim(text.substr(0, end))) > 0) return end;
    for (Index open = 0, close = 0; (open = text.substr(0, end).find('"', close)) != npos;
         ++close) {
        close = open;
        if (open > 0 && !is_separator(text[open - 1])) continue;
        close = closing_quote(text, open);
        if (close < end) continue;
        if (close == npos) break;
        // Two stray quotes must not swallow the bodies between them.
        const Index inside = std::ranges::count_if(text.substr(open, close - open), is_separator);
        if (inside + 1 >= quantity_names.size()) break;
        end = line_end(text, close);
    }
    return end;
}

} // namespace

std::optional<Line> Lines::next() {
    while (!rest_.empty()) {
        const Index size = row_end(rest_);
        const std::string_view text = rest_.substr(0, size);
        rest_.remove_prefix(size);
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        const Index number = ++number_;
        if (text.find('\n') != npos) number_ += std::ranges::count(text, '\n');
        if (size > max_line_length)
            throw source_->error_on_line(number, "it is longer than the limit of " +
                                                     baton::format_bytes(max_line_length));
        if (text.find_first_not_of(" \t,;\"") == npos) continue;
        const std::string_view trimmed = baton::trim(text);
        if (const Index mark = comment_mark(trimmed))
            return Line{baton::trim(trimmed.substr(mark)), number, true};
        return Line{text, number};
    }
    return std::nullopt;
}

std::optional<Line> Lines::next_row() {
    std::optional<Line> line = next();
    while (line && line->comment) line = next();
    return line;
}

bool split(std::string_view line, char separator, Fields& fields) {
    const auto separates = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
    const auto starts_comment = [&](Index at) {
        return line[at] == '#' && at > 0 && is_blank(line[at - 1]) &&
               (at + 1 == line.size() || line[at + 1] == ' ');
    };
    fields.clear();
    for (Index at = 0;; ++at) {
        while (at < line.size() && (line[at] == ' ' || (line[at] == '\t' && separator != '\t')))
            ++at;
        const Index start = at;
        if (at < line.size() && (line[at] == '"' || line[at] == '\'')) {
            // An apostrophe may start a name, as in 'Oumuamua.
            if (const Index close = closing_quote(line, at); close != npos)
                at = close;
            else if (line[at] == '"')
                return false;
        }
        const Index close = at;
        while (at < line.size() && !separates(line[at]) && !starts_comment(at)) ++at;

        std::string_view field = baton::trim(line.substr(start, at - start));
        if (separator == ' ' && field.empty()) return true;
        if (close > start && field.size() == close - start + 1)
            field = baton::trim(field.substr(1, field.size() - 2));
        fields.push_back(field);
        if (at == line.size() || !separates(line[at])) return true;
    }
}

Index filled_size(const Fields& fields) {
    Index size = fields.size();
    while (size > 0 && fields[size - 1].empty()) --size;
    return size;
}

bool has_width(const Fields& fields, Index width) {
    return fields.size() >= width && filled_size(fields) <= width;
}

std::optional<double> parse_field(std::string_view field) {
    if (const auto value = baton::parse_number<double>(field)) return value;
    constexpr std::string_view typeset_minus = "\xe2\x88\x92";
    std::string plain{field};
    if (plain.starts_with(typeset_minus)) plain.replace(0, typeset_minus.size(), 1, '-');
    for (char& c : plain) c = c == ',' ? '.' : c == 'D' || c == 'd' ? 'e' : c;
    return baton::parse_number<double>(plain);
}

std::string excerpt(std::string_view text) {
    constexpr Index most = 48;
    std::string shown = "\"";
    for (const char c : text.substr(0, most))
        shown += c == '\t' ? ' ' : c >= ' ' && c <= '~' ? c : '?';
    return shown + (text.size() > most ? "...\"" : "\"");
}

} // namespace nbody
