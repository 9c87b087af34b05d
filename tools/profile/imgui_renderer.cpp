#include "imgui_renderer.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace baton::tools {
namespace {

ImDrawList& draw_list() {
    return *ImGui::GetBackgroundDrawList();
}

ImVec2 to_pixels(Vec2 ems) {
    return {ems.x * ImGui::GetFontSize(), ems.y * ImGui::GetFontSize()};
}

ImU32 packed(Colour colour) {
    return IM_COL32(colour >> 16, colour >> 8 & 255, colour & 255, 255);
}

} // namespace

ImGuiRenderer::ImGuiRenderer(Vec2 corner, Vec2 size) : corner_(corner) {
    draw_list().AddRectFilled(to_pixels(corner), to_pixels(corner + size),
                              ImGui::GetColorU32(ImGuiCol_WindowBg),
                              ImGui::GetStyle().WindowRounding);
}

Vec2 ImGuiRenderer::display_size() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return Vec2{size.x, size.y} / ImGui::GetFontSize();
}

void ImGuiRenderer::line(std::span<const Vec2> points, Colour colour, float width, bool dashed) {
    for (Index i = 1; i < points.size(); ++i) {
        const Vec2 from = corner_ + points[i - 1], step = points[i] - points[i - 1];
        const int pieces = dashed ? std::max(int(length(step) / 0.6f), 1) : 1;
        const auto along = [&](float piece) {
            return to_pixels(from + step * piece / float(pieces));
        };
        for (int piece = 0; piece < pieces; ++piece)
            draw_list().AddLine(along(float(piece)), along(float(piece) + (dashed ? 0.6f : 1)),
                                packed(colour), std::max(width * ImGui::GetFontSize(), 1.0f));
    }
}

void ImGuiRenderer::box(Vec2 corner, Vec2 size, Colour colour, std::string_view tooltip) {
    draw_list().AddRectFilled(to_pixels(corner_ + corner), to_pixels(corner_ + corner + size),
                              packed(colour));
    tooltip_on_hover(corner, size, tooltip);
}

void ImGuiRenderer::dot(Vec2 centre, Colour colour, std::string_view tooltip) {
    draw_list().AddCircleFilled(to_pixels(corner_ + centre), 0.2f * ImGui::GetFontSize(),
                                packed(colour));
    tooltip_on_hover(centre - 0.5f, Vec2{1}, tooltip);
}

void ImGuiRenderer::text(Vec2 at, std::string_view label, Colour colour, Anchor anchor) {
    const ImVec2 start = to_pixels(corner_ + at - Vec2{width_of(label) * float(anchor) / 2, 0.5f});
    draw_list().AddText({std::round(start.x), std::round(start.y)}, packed(colour), label.data(),
                        label.data() + label.size());
}

float ImGuiRenderer::width_of(std::string_view label) const {
    return ImGui::CalcTextSize(label.data(), label.data() + label.size()).x / ImGui::GetFontSize();
}

void ImGuiRenderer::tooltip_on_hover(Vec2 corner, Vec2 size, std::string_view tooltip) const {
    if (!tooltip.empty() && !ImGui::GetIO().WantCaptureMouse &&
        ImGui::IsMouseHoveringRect(to_pixels(corner_ + corner), to_pixels(corner_ + corner + size),
                                   false))
        ImGui::SetTooltip("%s", std::string{tooltip}.c_str());
}

} // namespace baton::tools
