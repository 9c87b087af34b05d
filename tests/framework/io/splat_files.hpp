// Files of splats, written as their formats say and without their libraries, so that they can lie.
#pragma once

#include "volumes.hpp"

#include <baton/io/splats.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <sstream>

namespace baton::test {

inline std::string bytes_from(std::initializer_list<int> values) {
    return bytes_of_all(std::vector<Uint8>(values.begin(), values.end()));
}

inline std::string low_bytes(Index value, Index size) {
    return bytes_of_all(std::vector{value}).substr(0, size);
}

inline std::string edited(std::string text, std::string_view old, std::string_view with) {
    return text.replace(text.find(old), old.size(), with);
}

/// The header's lines for an element whose properties, of one type, are the words of `names`.
inline std::string ply_element(std::string_view name, Index count, std::string_view type,
                               const std::string& names) {
    std::string lines = fmt::format("element {} {}\n", name, count);
    std::istringstream words{names};
    for (std::string word; words >> word;) lines += fmt::format("property {} {}\n", type, word);
    return lines;
}

inline std::string ply_header(const std::string& elements,
                              std::string_view format = "binary_little_endian") {
    return fmt::format("ply\nformat {} 1.0\n{}end_header\n", format, elements);
}

inline std::string f_rest_names(Index count) {
    std::string names;
    for (Index i = 0; i < count; ++i) names += fmt::format(" f_rest_{}", i);
    return names;
}

template <int N>
void expect_close(Vec<float, N> found, Vec<float, N> expected, float slack = 1e-5f) {
    for (int i = 0; i < N; ++i) EXPECT_NEAR(found[i], expected[i], slack) << "component " << i;
}

class SplatFile : public testing::Test {
protected:
    SplatScene read_path(const Path& path) {
        return read_splats(path, {.notify = [&](auto text) { notices += text; }});
    }
    /// The name says nothing of the format.
    SplatScene read(const std::string& bytes) { return read_path(scratch.file("scene", bytes)); }
    bool lacks(std::string_view package, const std::string& bytes) {
        return fails_with(Errc::unavailable, {package}, [&] { read(bytes); });
    }

    Scratch scratch;
    std::string notices;
};

} // namespace baton::test
