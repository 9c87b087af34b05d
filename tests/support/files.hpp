#pragma once

#include <baton/core/files.hpp>

#include <gtest/gtest.h>

namespace baton::test {

/// A new folder that goes when this does.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& path() const { return path_; }
    Path operator/(std::string_view name) const { return path_ / name; }
    /// Writes a file and gives its path.
    Path file(std::string_view name, std::string_view bytes) const;

private:
    Path path_;
};

std::string contents(const Path& path);

/// Where the project was when it was built.
Path source_folder();

/// A public data file, which the project does not hold. BATON_TEST_DATA names their folder.
Path data_file(std::string_view name);

} // namespace baton::test

#define SKIP_WITHOUT_FILE(path)                                                                    \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no " << (path) << "; set BATON_TEST_DATA"
