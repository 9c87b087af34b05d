// Holds the tree to what docs/architecture.md says of it.
#include <support/files.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

class Layout : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(root / "framework")) GTEST_SKIP() << "the sources are not on this machine";
        std::istringstream list{contents(root / "framework/public-headers.txt")};
        for (std::string header; list >> header;) installed.insert("framework/baton/" + header);
    }

    /// The C++ files in these folders, from the root.
    std::vector<Path> sources_in(std::initializer_list<const char*> folders) const {
        const std::set<Path> extensions{".cpp", ".hpp", ".cu", ".cuh"};
        std::vector<Path> found;
        for (const char* folder : folders)
            for (const Path& file : fs::recursive_directory_iterator{root / folder})
                if (extensions.contains(file.extension()))
                    found.push_back(file.lexically_relative(root));
        EXPECT_FALSE(found.empty());
        return found;
    }

    /// The framework's files that `file` includes, from the root.
    std::vector<Path> includes_of(const Path& file) const {
        const std::string text = contents(root / file);
        std::vector<Path> found;
        for (const std::string& name : pieces(text, "#include <", ">"))
            found.emplace_back(name.starts_with("baton/") ? "framework/" + name : name);
        for (const std::string& name : pieces(text, "#include \"", "\""))
            found.push_back((file.parent_path() / name).lexically_normal());
        std::erase_if(found, [&](const Path& header) {
            return layer_of(header).empty() || !fs::exists(root / header);
        });
        return found;
    }

    static bool is_internal(const Path& file) { return std::ranges::count(file, "internal") > 0; }

    /// Empty for a file outside the framework.
    static std::string layer_of(const Path& file) {
        const std::vector<Path> parts{file.begin(), file.end()};
        if (parts[0] == "kernels") return parts[1] == "filters" ? "algorithms" : parts[1].string();
        if (parts[0] != "framework") return {};
        // An umbrella header belongs with the highest layer that it includes.
        if (parts[2] == "play.hpp") return "kernel";
        return parts[2] == "interop.hpp" ? "draw" : parts[2].stem().string();
    }

    const Path root = source_folder();
    std::set<Path> installed;
};

TEST_F(Layout, TheHeadersOutsideDetailAndInternalAreThoseOfTheList) {
    std::set<Path> outside;
    for (const Path& file : sources_in({"framework"}))
        if (file.extension() != ".cpp" && std::ranges::count(file, "detail") == 0 &&
            !is_internal(file))
            outside.insert(file);
    std::vector<Path> in_only_one;
    std::ranges::set_symmetric_difference(outside, installed, std::back_inserter(in_only_one));
    EXPECT_THAT(in_only_one, testing::IsEmpty())
        << "A header that is installed is a promise. Move a private one under detail/, and name a "
           "public one in framework/public-headers.txt.";
}

TEST_F(Layout, APrivateHeaderIsUsedOnlyPrivatelyAndOneInDetailOnlyInItsOwnLayer) {
    for (const Path& file : sources_in({"framework", "kernels", "samples", "tools", "examples"}))
        for (const Path& header : includes_of(file))
            EXPECT_TRUE(installed.contains(header) ||
                        (!installed.contains(file) && !layer_of(file).empty() &&
                         (layer_of(header) == layer_of(file) || is_internal(header))))
                << file << " includes " << header;
}

TEST_F(Layout, ALayerIncludesOnlyThoseBelowIt) {
    const std::string page = contents(root / "docs/architecture.md");
    const std::vector<std::string> cells =
        pieces(pieces(page, "## Layers", "##").at(0), "| `", "`");
    const auto row_of = [&](const Path& file) {
        const auto found = std::ranges::find(cells, layer_of(file) + "/");
        EXPECT_NE(found, cells.end()) << "the layer of " << file << " is not in the table";
        return found - cells.begin();
    };
    for (const Path& file : sources_in({"framework", "kernels"}))
        for (const Path& header : includes_of(file))
            EXPECT_GE(row_of(header), row_of(file)) << file << " includes " << header;
}

TEST_F(Layout, OnlyCoreCallsTheOperatingSystem) {
    for (const Path& file : sources_in({"framework", "kernels", "samples", "tools"})) {
        if (layer_of(file) == "core") continue;
        for (const std::string& header : pieces(contents(root / file), "#include <", ">"))
            EXPECT_THAT(header,
                        testing::Not(testing::MatchesRegex(
                            "(sys|linux|arpa|netinet)/.*|csignal|(unistd|fcntl|dlfcn|signal|"
                            "spawn|poll|pthread|sched|dirent|termios|pwd|netdb)\\.h")))
                << file;
    }
}

TEST_F(Layout, TestsAreInTheFoldersOfTheCodeThatTheyTest) {
    for (const auto& [tests, code] : {std::pair{"tests/framework", "framework/baton"},
                                      {"tests/samples", "samples"},
                                      {"tests/tools", "tools"}})
        for (const Path& folder : fs::directory_iterator{root / tests}) {
            if (!fs::is_directory(folder) || folder.filename() == "looks") continue;
            EXPECT_TRUE(fs::is_directory(root / code / folder.filename())) << folder;
        }
}

} // namespace
} // namespace baton::test
