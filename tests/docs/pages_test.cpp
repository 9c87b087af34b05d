// Keeps the docs honest: their C++ compiles, their links lead somewhere, and each page can be
// found.
#include <support/files.hpp>

#include <algorithm>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

std::string without_spaces(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isspace(letter); });
    return text;
}

class Docs : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(root / "docs")) GTEST_SKIP() << "the sources are not on this machine";
        for (const auto& entry : fs::recursive_directory_iterator{root / "docs"})
            if (entry.is_regular_file()) pages.push_back(entry);
        pages.push_back(root / "README.md");
    }

    const Path root = source_folder();
    std::vector<Path> pages;
};

TEST_F(Docs, EverySnippetIsInACompiledFile) {
    std::string code;
    for (const char* folder : {"tests", "samples", "examples"})
        for (const auto& entry : fs::recursive_directory_iterator{root / folder})
            if (entry.is_regular_file()) code += without_spaces(contents(entry));

    int snippets = 0;
    for (const Path& page : pages)
        for (const std::string& snippet : pieces(contents(page), "```cpp\n", "```")) {
            ++snippets;
            EXPECT_NE(code.find(without_spaces(snippet)), std::string::npos) << page << ":\n"
                                                                             << snippet;
        }
    EXPECT_GT(snippets, 10);
}

TEST_F(Docs, EveryLinkLeadsToAFile) {
    int links = 0;
    for (const Path& page : pages)
        for (const std::string& link : pieces(contents(page), "](", ")")) {
            if (link.starts_with("https:") || link.find_first_of("./") == std::string::npos ||
                link.find(' ') != std::string::npos)
                continue; // The web, a heading of this page, or a lambda's parameters.
            ++links;
            EXPECT_TRUE(fs::exists(page.parent_path() / link.substr(0, link.find('#'))))
                << page << ": " << link;
        }
    EXPECT_GT(links, 50);
}

TEST_F(Docs, EveryPageIsInItsFoldersIndex) {
    for (const Path& page : pages) {
        if (page.filename() == "README.md" || page.parent_path() == root / "docs") continue;
        EXPECT_NE(contents(page.parent_path() / "README.md").find("(" + page.filename().string()),
                  std::string::npos)
            << page;
    }
}

} // namespace
} // namespace baton::test
