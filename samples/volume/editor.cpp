#include "editor.hpp"

#include <baton/app/widgets.hpp>

#include <imgui.h>

namespace volume {
namespace {

using namespace baton;

/// The graph's rectangle on the screen. Height is the square root of opacity, since low opacities
/// matter most.
struct Plot {
    Vec2 origin, size;

    Vec2 position(float value, float opacity) const {
        return origin + size * Vec2{value, 1 - sqrtf(opacity)};
    }
    /// The value and opacity at a point on the screen.
    Vec2 at_pointer(Vec2 pointer) const {
        const Vec2 fraction = clamp((pointer - origin) / size, 0, 1);
        return {fraction.x, (1 - fraction.y) * (1 - fraction.y)};
    }
};

ImVec2 to_imgui(Vec2 v) {
    return {v.x, v.y};
}

ImU32 to_imgui_colour(Vec3 colour) {
    return ImGui::ColorConvertFloat4ToU32({colour.x, colour.y, colour.z, 1});
}

void draw_plot(const Plot& plot, const Transfer& transfer, Index selected, float radius) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(plot.origin), to_imgui(plot.origin + plot.size),
                       IM_COL32(0, 0, 0, 110));
    for (int x = 0; x < int(plot.size.x); ++x) {
        const Stop stop = transfer_at(transfer, float(x) / plot.size.x);
        list.AddRectFilled(to_imgui(plot.position(stop.value, stop.opacity)),
                           to_imgui(plot.position(stop.value, 0) + Vec2{1, 2}),
                           to_imgui_colour(stop.colour));
    }
    for (Index i = 0; i < transfer.size(); ++i) {
        const ImVec2 centre = to_imgui(plot.position(transfer[i].value, transfer[i].opacity));
        list.AddCircleFilled(centre, radius * (i == selected ? 1.4f : 1), IM_COL32_WHITE);
        list.AddCircleFilled(centre, 0.7f * radius, to_imgui_colour(transfer[i].colour));
    }
}

} // namespace

bool Editor::graph(Transfer& transfer) {
    const float radius = 0.28f * ImGui::GetFontSize(), margin = 1.5f * radius;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
    const Vec2 size{max(ImGui::GetContentRegionAvail().x, 8 * radius), 22 * radius};
    const Plot plot{Vec2{corner.x, corner.y} + margin, size - 2 * margin};
    ImGui::InvisibleButton("transfer", to_imgui(size));

    const Vec2 pointer{mouse.x, mouse.y}, pointed = plot.at_pointer(pointer);
    std::optional<Index> hovered;
    float nearest = 2.5f * radius;
    for (Index i = 0; i < transfer.size(); ++i) {
        const float distance =
            length(plot.position(transfer[i].value, transfer[i].opacity) - pointer);
        if (distance < nearest) hovered = i;
        nearest = min(nearest, distance);
    }

    bool changed = false;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
        if (!hovered && transfer.size() < max_stops) {
            Index after = 0;
            while (after < transfer.size() && transfer[after].value < pointed.x) ++after;
            transfer.insert(transfer.begin() + std::ptrdiff_t(after),
                            {pointed.x, transfer_at(transfer, pointed.x).colour, pointed.y});
            hovered = after;
            changed = true;
        }
        dragging_ = hovered.has_value();
        selected_ = hovered.value_or(selected_);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hovered && transfer.size() > 2) {
        transfer.erase(transfer.begin() + std::ptrdiff_t(*hovered));
        if (*hovered < selected_) --selected_;
        changed = true;
    }
    selected_ = min(selected_, transfer.size() - 1);
    if (dragging_ && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const float low = selected_ > 0 ? transfer[selected_ - 1].value : 0;
        const float high = selected_ + 1 < transfer.size() ? transfer[selected_ + 1].value : 1;
        transfer[selected_].value = clamp(pointed.x, low, high);
        transfer[selected_].opacity = pointed.y;
        changed = true;
    }
    draw_plot(plot, transfer, selected_, radius);
    return changed;
}

std::optional<std::string> Editor::draw(Transfer transfer) {
    ui::heading("Transfer function");
    std::optional<std::string> text;
    for (const std::string& name : preset_names()) {
        if (ImGui::SmallButton(name.c_str())) text = name;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    bool changed = graph(transfer);
    ui::label_row("Stop's colour");
    changed |=
        ImGui::ColorEdit3("##stop", &transfer[selected_].colour.x, ImGuiColorEditFlags_DisplayHex);
    ui::note("Drag a stop, click to add one, or right-click to remove it.");
    return changed ? to_text(transfer) : text;
}

} // namespace volume
