#include "widgets.hpp"

#include <baton/app/widgets.hpp>

#include <imgui.h>

#include <algorithm>
#include <array>

namespace filters {

using namespace baton;

void draw_histogram(std::span<const LevelCounts> levels) {
    const auto [corner, size] = ui::backdrop(4);
    ImDrawList& draw = *ImGui::GetWindowDrawList();

    // Plot square roots and clip the tallest spikes, or a flat background would hide the rest.
    std::vector<Uint32> peaks;
    for (const LevelCounts& level : levels) peaks.push_back(std::max({level.x, level.y, level.z}));
    std::ranges::sort(peaks, std::greater{});
    const float top = 1.15f * std::sqrt(float(std::max({peaks.at(4), peaks[0] / 100, 1U})));

    // Indexed by a mask of the channels that reach a height: red is 1, green 2 and blue 4.
    constexpr std::array<ImU32, 8> shades{0,
                                          IM_COL32(226, 92, 96, 255),
                                          IM_COL32(96, 196, 118, 255),
                                          IM_COL32(214, 198, 110, 255),
                                          IM_COL32(88, 140, 240, 255),
                                          IM_COL32(190, 124, 214, 255),
                                          IM_COL32(104, 196, 214, 255),
                                          IM_COL32(176, 184, 204, 255)};
    const float step = (size.x - 4) / float(levels.size());
    for (Index i = 0; i < levels.size(); ++i) {
        std::array channels{0, 1, 2};
        std::ranges::sort(channels, {}, [&](int channel) { return levels[i][channel]; });
        const float left = corner.x + 2 + step * float(i), baseline = corner.y + size.y - 2;
        float from = baseline;
        unsigned mask = 7;
        for (const int channel : channels) {
            const float fraction = std::min(std::sqrt(float(levels[i][channel])) / top, 1.0f);
            const float to = baseline - (size.y - 4) * fraction;
            draw.AddRectFilled({left, to}, {left + step, from}, shades.at(mask));
            from = to;
            mask &= ~(1U << channel);
        }
    }
}

bool row_button(const char* label, int index, int count) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float row = ImGui::GetContentRegionMax().x - style.WindowPadding.x;
    if (index > 0) ImGui::SameLine();
    return ImGui::Button(label,
                         {(row + style.ItemSpacing.x) / float(count) - style.ItemSpacing.x, 0});
}

} // namespace filters
