#include "window_pen.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace baton::tools {
namespace {

ImDrawList& canvas() {
    return *ImGui::GetBackgroundDrawList();
}

ImVec2 pixels(Vec2 letters) {
    return {letters.x * ImGui::GetFontSize(), letters.y * ImGui::GetFontSize()};
}

ImU32 packed(Colour colour) {
    return IM_COL32(colour >> 16, colour >> 8 & 255, colour & 255, 255);
}

} // namespace

WindowPen::WindowPen(Vec2 corner, Vec2 size) : corner_(corner) {
    canvas().AddRectFilled(pixels(corner), pixels(corner + size),
                           ImGui::GetColorU32(ImGuiCol_WindowBg), ImGui::GetStyle().WindowRounding);
}

Vec2 WindowPen::room() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return Vec2{size.x, size.y} / ImGui::GetFontSize();
}

void WindowPen::line(std::span<const Vec2> points, Colour colour, float width, bool dashed) {
    for (Index i = 1; i < points.size(); ++i) {
        const Vec2 from = corner_ + points[i - 1], step = points[i] - points[i - 1];
        const int pieces = dashed ? std::max(int(length(step) / 0.6f), 1) : 1;
        const auto along = [&](float piece) { return pixels(from + step * piece / float(pieces)); };
        for (int piece = 0; piece < pieces; ++piece)
            canvas().AddLine(along(float(piece)), along(float(piece) + (dashed ? 0.6f : 1)),
                             packed(colour), std::max(width * ImGui::GetFontSize(), 1.0f));
    }
}

void WindowPen::box(Vec2 corner, Vec2 size, Colour colour, std::string_view tip) {
    canvas().AddRectFilled(pixels(corner_ + corner), pixels(corner_ + corner + size),
                           packed(colour));
    offer_tip(corner, size, tip);
}

void WindowPen::dot(Vec2 centre, Colour colour, std::string_view tip) {
    canvas().AddCircleFilled(pixels(corner_ + centre), 0.2f * ImGui::GetFontSize(), packed(colour));
    offer_tip(centre - 0.5f, Vec2{1}, tip);
}

void WindowPen::text(Vec2 at, std::string_view words, Colour colour, Anchor anchor) {
    const ImVec2 start = pixels(corner_ + at - Vec2{width_of(words) * float(anchor) / 2, 0.5f});
    canvas().AddText({std::round(start.x), std::round(start.y)}, packed(colour), words.data(),
                     words.data() + words.size());
}

float WindowPen::width_of(std::string_view words) const {
    return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x / ImGui::GetFontSize();
}

void WindowPen::offer_tip(Vec2 corner, Vec2 size, std::string_view tip) const {
    if (!tip.empty() && !ImGui::GetIO().WantCaptureMouse &&
        ImGui::IsMouseHoveringRect(pixels(corner_ + corner), pixels(corner_ + corner + size),
                                   false))
        ImGui::SetTooltip("%s", std::string{tip}.c_str());
}

} // namespace baton::tools
