#include <baton/app/chain_editor.hpp>

#include <baton/app/detail/overlay/controls.hpp>
#include <baton/app/widgets.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <imgui.h>

#include <algorithm>

namespace baton::ui {
namespace {

enum class Action { none, up, down, remove };

/// A small button whose icon is drawn with lines, as the font has no arrows.
bool icon_button(Action action, bool enabled) {
    const float side = ImGui::GetFrameHeight(), arm = 0.17f * side, line = side / 14;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float x = corner.x + side / 2 - 0.5f, y = corner.y + side / 2 - 0.5f;
    ImGui::PushID(int(action));
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button("##sign", {side, side});
    const ImU32 colour = ImGui::GetColorU32(enabled ? ImGuiCol_Text : ImGuiCol_TextDisabled);
    ImGui::EndDisabled();
    ImGui::PopID();
    tooltip(action == Action::up ? "Earlier" : action == Action::down ? "Later" : "Remove");
    const float tip = action == Action::up ? -arm / 2 : arm / 2;
    for (const float offset : {-arm, arm})
        if (action == Action::remove)
            ImGui::GetWindowDrawList()->AddLine({x - offset, y - arm}, {x + offset, y + arm},
                                                colour, line);
        else
            ImGui::GetWindowDrawList()->AddLine({x, y + tip}, {x + offset, y - tip}, colour, line);
    return pressed;
}

Action draw_title(const Filter& filter, const std::string& time, bool first, bool last) {
    const std::string_view name = filter.info().name;
    const float gap = ImGui::GetFontSize() / 7;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name.data(), name.data() + name.size());
    tooltip(filter.info().summary);
    ImGui::SameLine();
    ImGui::TextDisabled("%s", time.c_str());
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * ImGui::GetFrameHeight() - 2 * gap);
    Action action = Action::none;
    if (icon_button(Action::up, !first)) action = Action::up;
    ImGui::SameLine(0, gap);
    if (icon_button(Action::down, !last)) action = Action::down;
    ImGui::SameLine(0, gap);
    if (icon_button(Action::remove, true)) action = Action::remove;
    return action;
}

void draw_slider(Filter& filter, const FilterParameter& parameter) {
    const std::string name{parameter.name};
    ImGui::PushID(name.c_str());
    label_row(name, parameter.summary);
    double value = filter.get(name);
    // From 0, ImGui's logarithmic scale gives most of its length to values below 1.
    const bool curved = parameter.logarithmic && parameter.least == 0;
    const double low = !curved ? parameter.least : parameter.whole ? 1 : 0.3;
    const auto slider = [&] {
        return ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &low, &parameter.most,
                                   parameter.whole ? "%.0f" : "%.2f",
                                   ImGuiSliderFlags_NoInput |
                                       (parameter.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    };
    if (parameter.whole && parameter.most == 1) {
        if (bool on = value != 0; ImGui::Checkbox("##value", &on)) filter.set(name, on ? 1 : 0);
    } else if (detail::slider_or_box(value, parameter.whole, slider)) {
        filter.set(name, std::clamp(parameter.whole ? std::round(value) : value, parameter.least,
                                    parameter.most));
    }
    ImGui::PopID();
}

void draw_add_list(std::vector<Filter>& chain) {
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
    if (text_box("##matrix", text, std::clamp(filter.matrix().height, 3, 7))) {
        try {
            filter.set_matrix(parse_filter_matrix(text));
            matrix_problem_.clear();
        } catch (const Error& error) {
            matrix_problem_ = error.cause();
        }
    }
    if (ImGui::IsItemActivated()) matrix_problem_.clear();
    if (ImGui::IsItemActive() && !matrix_problem_.empty()) note(matrix_problem_);
}

bool ChainEditor::draw(std::vector<Filter>& chain, std::span<const double> times_us) {
    const std::vector<Filter> before = chain;
    std::pair<Action, Index> requested{Action::none, 0};
    for (Index i = 0; i < chain.size(); ++i) {
        ImGui::PushID(int(i));
        const std::string time =
            times_us.size() == chain.size() ? format_duration(times_us[i]) : "...";
        if (const Action action = draw_title(chain[i], time, i == 0, i + 1 == chain.size());
            action != Action::none)
            requested = {action, i};
        if (chain[i].kind() == FilterKind::convolve) draw_matrix(chain[i]);
        for (const FilterParameter& parameter : chain[i].info().parameters)
            draw_slider(chain[i], parameter);
        ImGui::Spacing();
        ImGui::PopID();
    }
    const auto [action, at] = requested;
    if (action == Action::up) std::swap(chain[at], chain[at - 1]);
    if (action == Action::down) std::swap(chain[at], chain[at + 1]);
    if (action == Action::remove) chain.erase(chain.begin() + std::ptrdiff_t(at));
    draw_add_list(chain);
    return chain != before;
}

bool ChainEditor::draw(FilterChain& chain, const Timeline& timeline) {
    constexpr int recent_frames = 30;
    const std::vector<StageTimes> stages = timeline.stages(recent_frames);
    std::vector<double> times_us;
    for (Index i = 0; i < chain.filters().size(); ++i)
        if (const auto stage = std::ranges::find(stages, chain.label(i), &StageTimes::label);
            stage != stages.end())
            times_us.push_back(stage->summary.median_us);
    return draw(chain.filters(), times_us);
}

} // namespace baton::ui
