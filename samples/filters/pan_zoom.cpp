#include "pan_zoom.hpp"

#include <imgui.h>

namespace filters {

PanZoom::PanZoom(const Extent& photo, float pixel_shape)
    : stretch_{clamp(pixel_shape, 1.0f, 16.0f), clamp(1 / pixel_shape, 1.0f, 16.0f)},
      photo_size_(Vec2{float(photo.width), float(photo.height)} * stretch_) {}

void PanZoom::zoom_to(float zoom, Vec2 pivot) {
    corner_ = pivot + (corner_ - pivot) * (zoom / zoom_);
    zoom_ = zoom;
    fitted_ = false;
}

void PanZoom::update(const Frame& frame, float margin, float* split) {
    const Mouse& mouse = frame.mouse();
    const Vec2 window(frame.size()), pointer{mouse.position.x, window.y - mouse.position.y};
    const float border = margin / 26;
    area_min_ = {margin < window.x / 2 ? margin + border : 0, border};
    area_max_ = max(window - border, area_min_ + 1);
    const Vec2 scale = (area_max_ - area_min_) / photo_size_, middle = (area_min_ + area_max_) / 2;
    const float fit_zoom = min(scale.x, scale.y);

    for (const std::string& key : frame.input().keys) {
        if (key == "c" || key == "home" || key == "0") fit();
        if (key == "1") show_actual_size();
    }
    // Where the button went down decides what a drag moves.
    const float grab_distance = max(window.y / 50, 10.0f), start = pointer.x - mouse.left_drag.x;
    near_split_ = split && abs(start - float(split_)) < grab_distance;
    if (!was_pressed_) dragging_split_ = near_split_;
    was_pressed_ = mouse.left;
    const bool moves_split = split && dragging_split_ && (mouse.left || mouse.left_drag.x != 0);

    if (const Vec2 drag = mouse.right_drag + (dragging_split_ ? Vec2{} : mouse.left_drag);
        drag != Vec2{}) {
        corner_ += Vec2{drag.x, -drag.y};
        fitted_ = false;
    }
    if (mouse.wheel != 0)
        zoom_to(clamp(zoom_ * std::pow(1.25f, mouse.wheel), min(fit_zoom, 1.0f) / 2,
                      max(fit_zoom, 96.0f)),
                pointer);
    if (fitted_) {
        zoom_ = fit_zoom;
        corner_ = middle - photo_size_ * zoom_ / 2;
    }
    // Keep part of the photo in view.
    corner_ = min(max(corner_, middle - photo_size_ * zoom_), middle);

    const float left = visible_min().x, width = max(visible_max().x - left, 1.0f);
    if (moves_split) *split = clamp((pointer.x - left) / width, 0, 1);
    split_ = split ? int(std::lround(left + *split * width)) : -1;

    const Vec2 texture_size = max(floor(window / stretch_ + 0.5f), Vec2(1));
    texture_extent_ = IVec2(texture_size);
    transform_ = {floor(corner_ / stretch_ + 0.5f), zoom_,
                  split ? int((float(split_) + 0.5f) / stretch_.x) : -1};
}

void PanZoom::draw_handle(const Frame& frame) const {
    if (split_ < 0) return;
    const float to_ui = ImGui::GetIO().DisplaySize.x / float(frame.size().x);
    const float font_size = ImGui::GetFontSize(),
                x = (float(transform_.split) + 0.5f) * stretch_.x * to_ui;
    const Vec2 low = visible_min() * to_ui, high = visible_max() * to_ui;
    const float y = (low.y + high.y) / 2;
    const ImU32 dark = IM_COL32(17, 20, 29, 215), light = IM_COL32(240, 243, 250, 255);
    ImDrawList& draw = *ImGui::GetBackgroundDrawList();

    const bool active = near_split_ || (dragging_split_ && was_pressed_);
    if (active) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    draw.AddCircleFilled({x, y}, font_size, active ? IM_COL32(78, 128, 208, 255) : dark, 32);
    draw.AddCircle({x, y}, font_size, light, 32, font_size / 10);
    for (const float side : {-font_size, font_size}) {
        draw.AddTriangleFilled({x + 0.2f * side, y - 0.3f * side}, {x + 0.62f * side, y},
                               {x + 0.2f * side, y + 0.3f * side}, light);
        const char* const caption = side < 0 ? "Before" : "After";
        const float width = ImGui::CalcTextSize(caption).x + 1.2f * font_size;
        const ImVec2 corner{std::floor(x + 0.6f * side - (side < 0 ? width : 0)),
                            std::floor(low.y + 0.7f * font_size)};
        if (corner.x < low.x || corner.x + width > high.x) continue;
        draw.AddRectFilled(corner, {corner.x + width, corner.y + 1.6f * font_size}, dark,
                           font_size);
        draw.AddText({corner.x + 0.6f * font_size, corner.y + 0.3f * font_size}, light, caption);
    }
}

} // namespace filters
