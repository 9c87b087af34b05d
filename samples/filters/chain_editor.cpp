#include "chain_editor.hpp"

#include <baton/app/widgets.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <imgui.h>

#include <algorithm>

namespace filters {
namespace {

using namespace baton;

enum class Action { none, up, down, remove };

void explain(std::string_view text) {
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%.*s", int(text.size()), text.data());
}

/// A small button whose sign is drawn, as the font has no arrows.
bool sign_button(Action action, bool enabled) {
    const float side = ImGui::GetFrameHeight(), arm = 0.17f * side, line = side / 14;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float x = corner.x + side / 2 - 0.5f, y = corner.y + side / 2 - 0.5f;
    ImGui::PushID(int(action));
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button("##sign", {side, side});
    const ImU32 colour = ImGui::GetColorU32(enabled ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    ImGui::EndDisabled();
    ImGui::PopID();
    explain(action == Action::up ? "Earlier" : action == Action::down ? "Later" : "Remove");
    const float tip = action == Action::up ? -arm / 2 : arm / 2;
    for (const float way : {-arm, arm})
        if (action == Action::remove)
            ImGui::GetWindowDrawList()->AddLine({x - way, y - arm}, {x + way, y + arm}, colour,
                                                line);
        else
            ImGui::GetWindowDrawList()->AddLine({x, y + tip}, {x + way, y - tip}, colour, line);
    return pressed;
}

Action draw_title(const Filter& filter, std::optional<double> time_us, bool first, bool last) {
    const std::string_view name = filter.info().name;
    const float gap = ImGui::GetFontSize() / 7;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name.data(), name.data() + name.size());
    explain(filter.info().summary);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", time_us ? format_duration(*time_us).c_str() : "...");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * ImGui::GetFrameHeight() - 2 * gap);
    Action action = Action::none;
    if (sign_button(Action::up, !first)) action = Action::up;
    ImGui::SameLine(0, gap);
    if (sign_button(Action::down, !last)) action = Action::down;
    ImGui::SameLine(0, gap);
    if (sign_button(Action::remove, true)) action = Action::remove;
    return action;
}

void draw_slider(Filter& filter, const FilterParameter& parameter) {
    const std::string name{parameter.name};
    ImGui::PushID(name.c_str());
    ui::label_row(name, parameter.summary);
    double value = filter.get(name);
    // From 0, ImGui's logarithmic scale gives most of its length to values below 1.
    const bool curved = parameter.logarithmic && parameter.least == 0;
    const double low = !curved ? parameter.least : parameter.whole ? 1 : 0.3;
    if (parameter.whole && parameter.most == 1) {
        if (bool on = value != 0; ImGui::Checkbox("##value", &on)) filter.set(name, on ? 1 : 0);
    } else if (ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &low, &parameter.most,
                                   parameter.whole ? "%.0f" : "%.2f",
                                   parameter.logarithmic ? ImGuiSliderFlags_Logarithmic : 0) &&
               !std::isnan(value)) {
        filter.set(name, std::clamp(parameter.whole ? std::round(value) : value, parameter.least,
                                    parameter.most));
    }
    ImGui::PopID();
}

void draw_adder(Filters& chain) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##add", "Add a filter", ImGuiComboFlags_HeightLarge)) return;
    for (const FilterInfo& info : filter_catalogue()) {
        if (ImGui::Selectable(std::string{info.name}.c_str())) chain.emplace_back(info.kind);
        ImGui::SameLine(5.5f * ImGui::GetFontSize());
        ImGui::TextDisabled("%.*s", int(info.summary.size()), info.summary.data());
    }
    ImGui::EndCombo();
}

} // namespace

void ChainEditor::draw_matrix(Filter& filter) {
    // While it is being typed in, ImGui shows its own copy of the text.
    std::string text = to_string(filter.matrix());
    for (Index at = 0; (at = text.find("; ", at)) != std::string::npos;)
        text.erase(at, 1)[at] = '\n';
    if (edit_text("##matrix", text, std::clamp(filter.matrix().height, 3, 7))) {
        try {
            filter.set_matrix(parse_filter_matrix(text));
            matrix_problem_.clear();
        } catch (const Error& error) {
            matrix_problem_ = error.cause();
        }
    }
    if (ImGui::IsItemActivated()) matrix_problem_.clear();
    if (ImGui::IsItemActive() && !matrix_problem_.empty()) ui::note(matrix_problem_);
}

void ChainEditor::draw(Filters& chain, std::span<const double> times_us) {
    std::pair<Action, Index> wanted{Action::none, 0};
    for (Index i = 0; i < chain.size(); ++i) {
        ImGui::PushID(int(i));
        const auto time =
            times_us.size() == chain.size() ? std::optional{times_us[i]} : std::nullopt;
        if (const Action action = draw_title(chain[i], time, i == 0, i + 1 == chain.size());
            action != Action::none)
            wanted = {action, i};
        if (chain[i].kind() == FilterKind::convolve) draw_matrix(chain[i]);
        for (const FilterParameter& parameter : chain[i].info().parameters)
            draw_slider(chain[i], parameter);
        ImGui::Spacing();
        ImGui::PopID();
    }
    const auto [action, at] = wanted;
    if (action == Action::up) std::swap(chain[at], chain[at - 1]);
    if (action == Action::down) std::swap(chain[at], chain[at + 1]);
    if (action == Action::remove) chain.erase(chain.begin() + std::ptrdiff_t(at));
    draw_adder(chain);
}

void draw_histogram(std::span<const LevelCounts> levels) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 4 * ImGui::GetFontSize()};
    ImGui::Dummy(size);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                       ImGui::GetColorU32(ImGuiCol_FrameBg), ImGui::GetStyle().FrameRounding);

    // Square roots, and a few spikes cut off, so that a flat background does not hide the rest.
    std::vector<Uint32> peaks;
    for (const LevelCounts& level : levels) peaks.push_back(std::max({level.x, level.y, level.z}));
    std::ranges::sort(peaks, std::greater{});
    const float top = 1.15f * std::sqrt(float(std::max({peaks.at(4), peaks[0] / 100, 1U})));

    // By which channels reach that high: red is 1, green 2 and blue 4.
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
        const float left = corner.x + 2 + step * float(i), ground = corner.y + size.y - 2;
        float from = ground;
        unsigned reaching = 7;
        for (const int channel : channels) {
            const float share = std::min(std::sqrt(float(levels[i][channel])) / top, 1.0f);
            const float to = ground - (size.y - 4) * share;
            draw.AddRectFilled({left, to}, {left + step, from}, shades.at(reaching));
            from = to;
            reaching &= ~(1U << channel);
        }
    }
}

bool row_button(const char* label, int place, int count) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float row = ImGui::GetContentRegionMax().x - style.WindowPadding.x;
    if (place > 0) ImGui::SameLine();
    return ImGui::Button(label,
                         {(row + style.ItemSpacing.x) / float(count) - style.ItemSpacing.x, 0});
}

bool edit_text(const char* id, std::string& text, int lines) {
    std::vector<char> letters(text.begin(), text.end());
    letters.resize(letters.size() + 16384);
    ImGui::SetNextItemWidth(-1);
    const ImVec2 size{-1, (float(lines) + 0.5f) * ImGui::GetFontSize()};
    if (!(lines == 1 ? ImGui::InputText(id, letters.data(), letters.size())
                     : ImGui::InputTextMultiline(id, letters.data(), letters.size(), size)))
        return false;
    text = letters.data();
    return true;
}

} // namespace filters
