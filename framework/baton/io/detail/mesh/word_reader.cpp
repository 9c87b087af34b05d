#include <baton/io/detail/mesh/word_reader.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton::detail {

bool WordReader::next_line() {
    const auto take_until = [](std::string_view& text, auto is_end) {
        const std::string_view taken{text.begin(), std::ranges::find_if(text, is_end)};
        const Index end_size = text.substr(taken.size()).starts_with("\r\n") ? 2 : 1;
        text.remove_prefix(std::min(taken.size() + end_size, text.size()));
        return taken;
    };
    words_.clear();
    for (bool joined = false; (joined || words_.empty()) && !rest_.empty(); ++line_) {
        std::string_view line = take_until(rest_, [](char c) { return c == '\n' || c == '\r'; });
        line = trim(line.substr(0, line.find('#')));
        // A PLY comment may end in a Windows folder's name.
        joined = line.ends_with('\\') && !line.starts_with("comment");
        if (joined) line.remove_suffix(1);
        while (!line.empty()) {
            const auto word = take_until(line, [](char c) { return c == ' ' || c == '\t'; });
            if (!word.empty()) words_.push_back(word);
        }
    }
    return !words_.empty();
}

double WordReader::number(std::string_view word) const {
    if (const auto value = parse_number<double>(word)) return *value;
    throw error(fmt::format("\"{}\" is not a number", word.substr(0, 40)));
}

Error WordReader::error(std::string_view cause) const {
    return {Errc::bad_input, "read", path_.string(), fmt::format("line {}: {}", line_, cause)};
}

} // namespace baton::detail
