#include "loupe.hpp"

#include <imgui.h>

namespace filters {

Loupe::Loupe(const Extent& photo, float pixel_shape)
    : stretch_{clamp(pixel_shape, 1.0f, 16.0f), clamp(1 / pixel_shape, 1.0f, 16.0f)},
      photo_(Vec2{float(photo.width), float(photo.height)} * stretch_) {}

void Loupe::zoom_to(float zoom, Vec2 fixed) {
    corner_ = fixed + (corner_ - fixed) * (zoom / zoom_);
    zoom_ = zoom;
    fitted_ = false;
}

void Loupe::follow(const Frame& frame, float margin, float* split) {
    const Mouse& mouse = frame.mouse();
    const Vec2 window(frame.size()), pointer{mouse.position.x, window.y - mouse.position.y};
    const float border = margin / 26;
    low_ = {margin < window.x / 2 ? margin + border : 0, border};
    high_ = max(window - border, low_ + 1);
    const Vec2 room = (high_ - low_) / photo_, middle = (low_ + high_) / 2;
    const float fitting = min(room.x, room.y);

    for (const std::string& key : frame.input().keys) {
        if (key == "c" || key == "home" || key == "0") fit();
        if (key == "1") show_actual_size();
    }
    // Where the button went down decides what a drag moves.
    const float reach = max(window.y / 50, 10.0f), start = pointer.x - mouse.left_drag.x;
    near_split_ = split && abs(start - float(split_)) < reach;
    if (!was_pressed_) holds_split_ = near_split_;
    was_pressed_ = mouse.left;
    const bool moves_split = split && holds_split_ && (mouse.left || mouse.left_drag.x != 0);

    if (const Vec2 drag = mouse.right_drag + (holds_split_ ? Vec2{} : mouse.left_drag);
        drag != Vec2{}) {
        corner_ += Vec2{drag.x, -drag.y};
        fitted_ = false;
    }
    if (mouse.wheel != 0)
        zoom_to(clamp(zoom_ * std::pow(1.25f, mouse.wheel), min(fitting, 1.0f) / 2,
                      max(fitting, 96.0f)),
                pointer);
    if (fitted_) {
        zoom_ = fitting;
        corner_ = middle - photo_ * zoom_ / 2;
    }
    corner_ = min(max(corner_, middle - photo_ * zoom_), middle); // It cannot be lost from sight.

    const float left = visible_low().x, width = max(visible_high().x - left, 1.0f);
    if (moves_split) *split = clamp((pointer.x - left) / width, 0, 1);
    split_ = split ? int(std::lround(left + *split * width)) : -1;

    const Vec2 view = max(floor(window / stretch_ + 0.5f), Vec2(1));
    view_ = IVec2(view);
    lens_ = {floor(corner_ / stretch_ + 0.5f), zoom_,
             split ? int((float(split_) + 0.5f) / stretch_.x) : -1};
}

void Loupe::draw_handle(const Frame& frame) const {
    if (split_ < 0) return;
    const float points = ImGui::GetIO().DisplaySize.x / float(frame.size().x);
    const float letter = ImGui::GetFontSize(),
                x = (float(lens_.split) + 0.5f) * stretch_.x * points;
    const Vec2 low = visible_low() * points, high = visible_high() * points;
    const float y = (low.y + high.y) / 2;
    const ImU32 dark = IM_COL32(17, 20, 29, 215), light = IM_COL32(240, 243, 250, 255);
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();

    const bool active = near_split_ || (holds_split_ && was_pressed_);
    if (active) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    draw.AddCircleFilled({x, y}, letter, active ? IM_COL32(78, 128, 208, 255) : dark, 32);
    draw.AddCircle({x, y}, letter, light, 32, letter / 10);
    for (const float side : {-letter, letter}) {
        draw.AddTriangleFilled({x + 0.2f * side, y - 0.3f * side}, {x + 0.62f * side, y},
                               {x + 0.2f * side, y + 0.3f * side}, light);
        const char* const caption = side < 0 ? "Before" : "After";
        const float width = ImGui::CalcTextSize(caption).x + 1.2f * letter;
        const ImVec2 corner{std::floor(x + 0.6f * side - (side < 0 ? width : 0)),
                            std::floor(low.y + 0.7f * letter)};
        if (corner.x < low.x || corner.x + width > high.x) continue;
        draw.AddRectFilled(corner, {corner.x + width, corner.y + 1.6f * letter}, dark, letter);
        draw.AddText({corner.x + 0.6f * letter, corner.y + 0.3f * letter}, light, caption);
    }
}

} // namespace filters
