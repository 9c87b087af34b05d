#include <baton/app/widgets.hpp>

#include <gtest/gtest.h>
#include <imgui.h>

namespace baton::test {
namespace {

/// Columns and rows that a note takes up in a panel `columns` wide, in a font of fixed width.
std::pair<int, int> size_of_note(std::string_view words, int columns) {
    ImGuiContext* const context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    io.Fonts->Build();
    ImGui::NewFrame();
    const ImVec2 letter = ImGui::CalcTextSize("a");
    const float padding = 2 * ImGui::GetStyle().WindowPadding.x;
    ImGui::SetNextWindowSize({float(columns) * letter.x + padding + 1, 500});
    ImGui::Begin("panel");
    ui::note(words);
    const ImVec2 size = ImGui::GetItemRectSize();
    ImGui::End();
    ImGui::DestroyContext(context);
    return {int(size.x / letter.x), int(size.y / letter.y)};
}

TEST(Note, WrapsAtSpacesAndNotWithinNumbers) {
    EXPECT_EQ(size_of_note("it takes 1.25", 13), std::pair(13, 1));
    EXPECT_EQ(size_of_note("it takes 1.25", 12), std::pair(8, 2));
    EXPECT_EQ(size_of_note("one\ntwo three 1,000", 12), std::pair(9, 3));
}

TEST(Note, BreaksAWordThatIsWiderThanThePanel) {
    EXPECT_EQ(size_of_note("abcdefghijklmnopqrstuvwxyz", 10), std::pair(10, 3));
}

} // namespace
} // namespace baton::test
