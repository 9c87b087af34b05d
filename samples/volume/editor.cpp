#include "editor.hpp"

#include <baton/app/widgets.hpp>

#include <imgui.h>

namespace volume {
namespace {

using namespace baton;

/// Where the graph is on the screen. Heights are roots of opacities, since faint ones matter most.
struct Plot {
    Vec2 origin, size;

    Vec2 place(float value, float opacity) const {
        return origin + size * Vec2{value, 1 - sqrtf(opacity)};
    }
    /// The value and opacity at a place.
    Vec2 under(Vec2 pointer) const {
        const Vec2 share = clamp((pointer - origin) / size, 0, 1);
        return {share.x, (1 - share.y) * (1 - share.y)};
    }
};

ImVec2 im(Vec2 v) {
    return {v.x, v.y};
}

ImU32 ink(Vec3 colour) {
    return ImGui::ColorConvertFloat4ToU32({colour.x, colour.y, colour.z, 1});
}

void paint(const Plot& plot, const Transfer& transfer, Index chosen, float radius) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(plot.origin), im(plot.origin + plot.size), IM_COL32(0, 0, 0, 110));
    for (int x = 0; x < int(plot.size.x); ++x) {
        const Stop stop = stop_at(transfer, float(x) / plot.size.x);
        list.AddRectFilled(im(plot.place(stop.value, stop.opacity)),
                           im(plot.place(stop.value, 0) + Vec2{1, 2}), ink(stop.colour));
    }
    for (Index i = 0; i < transfer.size(); ++i) {
        const ImVec2 centre = im(plot.place(transfer[i].value, transfer[i].opacity));
        list.AddCircleFilled(centre, radius * (i == chosen ? 1.4f : 1), IM_COL32_WHITE);
        list.AddCircleFilled(centre, 0.7f * radius, ink(transfer[i].colour));
    }
}

} // namespace

bool Editor::graph(Transfer& transfer) {
    const float radius = 0.28f * ImGui::GetFontSize(), margin = 1.5f * radius;
    const ImVec2 corner = ImGui::GetCursorScreenPos(), mouse = ImGui::GetMousePos();
    const Vec2 size{max(ImGui::GetContentRegionAvail().x, 8 * radius), 22 * radius};
    const Plot plot{Vec2{corner.x, corner.y} + margin, size - 2 * margin};
    ImGui::InvisibleButton("transfer", im(size));

    const Vec2 pointer{mouse.x, mouse.y}, wish = plot.under(pointer);
    std::optional<Index> hovered;
    float nearest = 2.5f * radius;
    for (Index i = 0; i < transfer.size(); ++i) {
        const float distance = length(plot.place(transfer[i].value, transfer[i].opacity) - pointer);
        if (distance < nearest) hovered = i;
        nearest = min(nearest, distance);
    }

    bool changed = false;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
        if (!hovered && transfer.size() < most_stops) {
            Index after = 0;
            while (after < transfer.size() && transfer[after].value < wish.x) ++after;
            transfer.insert(transfer.begin() + long(after),
                            {wish.x, stop_at(transfer, wish.x).colour, wish.y});
            hovered = after;
            changed = true;
        }
        dragging_ = hovered.has_value();
        chosen_ = hovered.value_or(chosen_);
    } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hovered && transfer.size() > 2) {
        transfer.erase(transfer.begin() + long(*hovered));
        if (*hovered < chosen_) --chosen_;
        changed = true;
    }
    chosen_ = min(chosen_, transfer.size() - 1);
    if (dragging_ && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const float low = chosen_ > 0 ? transfer[chosen_ - 1].value : 0;
        const float high = chosen_ + 1 < transfer.size() ? transfer[chosen_ + 1].value : 1;
        transfer[chosen_].value = clamp(wish.x, low, high);
        transfer[chosen_].opacity = wish.y;
        changed = true;
    }
    paint(plot, transfer, chosen_, radius);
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
        ImGui::ColorEdit3("##stop", &transfer[chosen_].colour.x, ImGuiColorEditFlags_DisplayHex);
    ui::note("Drag a stop, click to add one, or right-click to remove it.");
    return changed ? to_text(transfer) : text;
}

} // namespace volume
