#pragma once

#include <baton/core/process.hpp>

#include <gtest/gtest.h>

namespace baton::test {

class Scratch : public TemporaryFolder {
public:
    Path operator/(std::string_view name) const { return path() / name; }
    /// Writes a file and gives its path.
    Path file(std::string_view name, std::string_view bytes) const;
};

std::string contents(const Path& path);

/// Each piece of `text` that lies between `opening` and `closing`.
std::vector<std::string> pieces(const std::string& text, std::string_view opening,
                                std::string_view closing);

/// Where the project was when it was built.
Path source_folder();

/// One of tests/awkward/.
inline Path awkward_file(std::string_view name) {
    return source_folder() / "tests/awkward" / name;
}

/// A public data file, which the project does not hold. BATON_TEST_DATA names their folder.
Path data_file(std::string_view name);

} // namespace baton::test

#define SKIP_WITHOUT_FILE(path)                                                                    \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no " << (path) << "; set BATON_TEST_DATA"
