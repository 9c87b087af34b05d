#pragma once

#include <string_view>

namespace baton {

/// The contents of a file, with the name that error messages give it. Owns neither.
class Source {
public:
    constexpr Source(std::string_view name, std::string_view text)
        : Source(name, text.data(), text.data() + text.size()) {}
    /// For `baton_embed`: a constant initialiser, so other static objects can use the result.
    constexpr Source(std::string_view name, const char* first, const char* last)
        : name_(name), first_(first), last_(last) {}

    constexpr std::string_view name() const { return name_; }
    constexpr std::string_view text() const { return {first_, last_}; }

private:
    std::string_view name_;
    const char* first_;
    const char* last_;
};

} // namespace baton
