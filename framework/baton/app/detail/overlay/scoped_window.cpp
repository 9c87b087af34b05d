#include <baton/app/detail/overlay/scoped_window.hpp>

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace baton::detail {
namespace {

/// ImGui's storage key for a window's anchor y, which the first frame needs.
constexpr ImGuiID anchor_key = 1;

} // namespace

ScopedWindow::ScopedWindow(const char* name, Vec2 anchor, float width, bool message) {
    const float font_size = ImGui::GetFontSize(), margin = 0.8f * font_size;
    const ImVec2 available{std::max(ImGui::GetIO().DisplaySize.x - 2 * margin, font_size),
                           std::max(ImGui::GetIO().DisplaySize.y - 2 * margin, font_size)};
    ImGui::SetNextWindowPos({margin + anchor.x * available.x, margin + anchor.y * available.y}, 0,
                            {anchor.x, anchor.y});
    const float pixel_width = std::min(width * font_size, available.x);
    ImGui::SetNextWindowSizeConstraints({pixel_width, 0}, {pixel_width, available.y});
    const bool is_first = ImGui::GetFrameCount() == 1;
    if (is_first) ImGui::SetNextWindowSize({pixel_width, available.y});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     (message ? ImGuiWindowFlags_NoInputs : 0) |
                     (is_first ? ImGuiWindowFlags_NoBackground : 0));
    if (is_first) ImGui::GetStateStorage()->SetFloat(anchor_key, anchor.y);
    if (message) ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

ScopedWindow::~ScopedWindow() {
    ImGui::End();
}

void fit_first_windows() {
    if (ImGui::GetFrameCount() != 1) return;
    for (ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        const float anchor = window->StateStorage.GetFloat(anchor_key, -1);
        if (anchor < 0) continue;
        const float height = std::min(
            window->DC.CursorMaxPos.y + window->WindowPadding.y - window->Pos.y, window->Size.y);
        const float shift = ImFloor(anchor * (window->Size.y - height)),
                    top = window->Pos.y + shift;
        for (ImDrawVert& vertex : window->DrawList->VtxBuffer) vertex.pos.y += shift;
        ImGui::GetBackgroundDrawList()->AddRectFilled(
            {window->Pos.x, top}, {window->Pos.x + window->Size.x, top + height},
            ImGui::GetColorU32(ImGuiCol_WindowBg), window->WindowRounding);
    }
}

} // namespace baton::detail
