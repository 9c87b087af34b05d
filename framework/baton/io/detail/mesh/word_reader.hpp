#pragma once

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/kernel/portable.hpp>

#include <vector>

namespace baton::detail {

/// Splits text into lines of words, leaving out blank lines and comments that start with #.
class WordReader {
public:
    WordReader(std::string_view text, const Path& path) : rest_{text}, path_{path} {}

    /// Moves to the next line; false at the end. A backslash joins two lines into one.
    bool next_line();
    const std::vector<std::string_view>& words() const { return words_; }
    /// What follows the current line.
    std::string_view rest() const { return rest_; }
    /// Replaces the rest, for text that comes in blocks of whole lines.
    void continue_with(std::string_view lines) { rest_ = lines; }
    /// Throws unless the word is a number.
    double number(std::string_view word) const;
    /// A `bad_input` that names the current line.
    Error error(std::string_view cause) const;

private:
    std::string_view rest_;
    const Path& path_;
    std::vector<std::string_view> words_;
    Index line_ = 0;
};

} // namespace baton::detail
