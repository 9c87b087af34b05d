// Keeps the docs honest: their C++ is code that the project compiles.
#include <support/files.hpp>

#include <algorithm>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

std::string without_spaces(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isspace(letter); });
    return text;
}

TEST(Docs, EverySnippetIsInACompiledFile) {
    const Path root = source_folder();
    if (!fs::exists(root / "docs")) GTEST_SKIP() << "the sources are not on this machine";
    std::string code;
    for (const char* folder : {"tests", "samples", "examples"})
        for (const auto& entry : fs::recursive_directory_iterator{root / folder})
            if (entry.is_regular_file()) code += without_spaces(contents(entry));

    std::vector<Path> pages{fs::directory_iterator{root / "docs"}, fs::directory_iterator{}};
    pages.push_back(root / "README.md");
    int snippets = 0;
    for (const Path& page : pages) {
        const std::string text = contents(page);
        constexpr std::string_view opening = "```cpp\n";
        for (auto at = text.find(opening); at != std::string::npos;
             at = text.find(opening, at), ++snippets) {
            at += opening.size();
            const std::string snippet = text.substr(at, text.find("```", at) - at);
            EXPECT_NE(code.find(without_spaces(snippet)), std::string::npos) << page << ":\n"
                                                                             << snippet;
        }
    }
    EXPECT_GT(snippets, 10);
}

} // namespace
} // namespace baton::test
