// Keeps the docs honest: their C++ compiles, their links lead somewhere, and the layers are real.
#include <support/files.hpp>

#include <algorithm>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

std::string without_spaces(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isspace(letter); });
    return text;
}

/// Each piece of `text` that lies between `opening` and `closing`.
std::vector<std::string> pieces(const std::string& text, std::string_view opening,
                                std::string_view closing) {
    std::vector<std::string> found;
    for (auto at = text.find(opening); at != std::string::npos; at = text.find(opening, at)) {
        at += opening.size();
        found.push_back(text.substr(at, text.find(closing, at) - at));
    }
    return found;
}

class Docs : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(root / "docs")) GTEST_SKIP() << "the sources are not on this machine";
        pages.assign(fs::directory_iterator{root / "docs"}, fs::directory_iterator{});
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

TEST_F(Docs, ALayerIncludesOnlyThoseAboveIt) {
    std::vector<std::string> layers = pieces(contents(root / "docs/architecture.md"), "| `", "`");
    std::erase_if(layers, [](const std::string& cell) { return !cell.ends_with('/'); });
    for (const auto& folder : fs::directory_iterator{root / "framework/baton"}) {
        if (!folder.is_directory()) continue;
        const auto own = std::ranges::find(layers, folder.path().filename().string() + "/");
        ASSERT_NE(own, layers.end()) << folder << " is not in the table";
        for (const auto& file : fs::recursive_directory_iterator{folder}) {
            if (file.is_directory()) continue;
            for (std::string header : pieces(contents(file), "#include <baton/", ">")) {
                header.resize(header.find_first_of("/.")); // draw.hpp belongs with draw/.
                EXPECT_LE(std::ranges::find(layers, header + "/"), own) << file << ": " << header;
            }
        }
    }
}

} // namespace
} // namespace baton::test
