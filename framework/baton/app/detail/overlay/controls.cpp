#include <baton/app/detail/overlay/controls.hpp>

#include <baton/app/widgets.hpp>
#include <baton/core/text.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <climits>

namespace baton::detail {
namespace {

using Kind = Parameter::Kind;

/// A bar behind the next widget takes the place of a handle, which would cross the number.
void draw_slider_fill(double share) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::CalcItemWidth() * float(clamp(share, 0, 1));
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()},
        ImGui::GetColorU32(ImGuiCol_SliderGrab), ImGui::GetStyle().FrameRounding);
}

template <class T> bool slider(Parameter& parameter, ImGuiDataType type, const char* format) {
    T* const value = std::get_if<T>(&parameter.value);
    if (!value) return false;
    const Range shown = parameter.options.slider.value_or(parameter.range);
    // ImGui's sliders take only half of an int's range.
    const T low = T(shown.low),
            high = T(std::is_integral_v<T> ? std::min(shown.high, INT_MAX / 2.0) : shown.high);
    const bool wide = shown.low > 0 && shown.high >= 50 * shown.low;
    double at = *value;
    const bool changed = slider_or_box(at, std::is_integral_v<T>, [&] {
        draw_slider_fill(wide ? std::log(at / shown.low) / std::log(double(high) / shown.low)
                              : (at - shown.low) / (double(high) - shown.low));
        ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0);
        ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0);
        T slid = *value;
        const bool moved =
            ImGui::SliderScalar("##value", type, &slid, &low, &high, format,
                                ImGuiSliderFlags_NoRoundToFormat | ImGuiSliderFlags_NoInput |
                                    (wide ? ImGuiSliderFlags_Logarithmic : 0));
        ImGui::PopStyleColor(2);
        at = slid;
        return moved;
    });
    // A typed value may be outside the slider's range, but not outside the parameter's.
    if (changed) *value = T(clamp(at, parameter.range.low, parameter.range.high));
    return changed;
}

/// A comma is a decimal mark, except where it could as well group thousands.
std::optional<double> parse_typed(std::string text, bool is_whole) {
    if (const Index comma = text.find(','); comma != std::string::npos) {
        const bool has_three_after = text.size() == comma + 4;
        if (has_three_after && text.find_first_of("123456789") < comma) return std::nullopt;
        text[comma] = '.';
    }
    const double number = parse_number<double>(text).value_or(NAN);
    if (!std::isfinite(number) || (is_whole && number != std::floor(number))) return std::nullopt;
    return number;
}

/// Takes effect on Enter, and not at each keystroke.
bool text_control(std::string& value) {
    std::vector<char> buffer(value.begin(), value.end());
    buffer.resize(buffer.size() + 256);
    if (!ImGui::InputText("##value", buffer.data(), buffer.size(),
                          ImGuiInputTextFlags_EnterReturnsTrue))
        return false;
    value = buffer.data();
    return true;
}

bool file_control(std::string& path) {
    if (path.empty()) {
        ImGui::TextDisabled("Drop a file here");
        return false;
    }
    const bool closed = ImGui::Button("Close");
    ImGui::SameLine();
    ImGui::TextUnformatted(Path{path}.filename().c_str());
    if (closed) path.clear();
    return closed;
}

} // namespace

bool slider_or_box(double& value, bool is_whole, const std::function<bool()>& slider) {
    enum State { sliding, opening, typing, refused, retyping };
    const ImGuiID key = ImGui::GetID("box");
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const int state = storage.GetInt(key, sliding);
    if (state == sliding) {
        const double before = value;
        const bool changed = slider();
        if (!ImGui::IsItemActivated() || !ImGui::GetIO().KeyCtrl) return changed;
        storage.SetInt(key, opening);
        value = before;
        return false;
    }

    if (state == opening || state == refused) ImGui::SetKeyboardFocusHere();
    const std::string before = fmt::format("{:.{}g}", value, is_whole ? 10 : 7);
    std::array<char, 64> text{};
    before.copy(text.data(), text.size() - 1);
    ImGui::InputText("##typed", text.data(), text.size(), ImGuiInputTextFlags_AutoSelectAll);
    const bool is_open = state == typing || state == retyping;
    if (ImGui::IsItemActive() || !is_open) {
        if (ImGui::IsItemActive()) storage.SetInt(key, state >= refused ? retyping : typing);
        if (state >= refused)
            ui::note(is_whole ? "Type a whole number, as in 1000" : "Type a number, as in 1000.5");
        return false;
    }
    const std::optional<double> typed = parse_typed(std::string{trim(text.data())}, is_whole);
    storage.SetInt(key, typed ? sliding : refused);
    if (!typed || text.data() == before) return false;
    value = *typed;
    return true;
}

bool draw_control(Parameter& parameter) {
    if (parameter.kind == Kind::number)
        return slider<int>(parameter, ImGuiDataType_S32, "%d") ||
               slider<float>(parameter, ImGuiDataType_Float, "%.3g") ||
               slider<double>(parameter, ImGuiDataType_Double, "%.3g");
    if (parameter.kind == Kind::toggle)
        return ImGui::Checkbox("##value", &std::get<bool>(parameter.value));
    auto& text = std::get<std::string>(parameter.value);
    if (parameter.kind == Kind::text) return text_control(text);
    if (parameter.kind != Kind::choice) return file_control(text);
    const auto chosen = drop_down(parameter.choices, text);
    if (chosen) text = parameter.choices[*chosen];
    return chosen.has_value();
}

bool wide_button(const std::string& text) {
    const bool clicked = ImGui::Button("##button", {-1, 0});
    // ImGui would cut a label off at "##".
    const ImVec2 corner = ImGui::GetItemRectMin(), padding = ImGui::GetStyle().FramePadding;
    const float spare = ImGui::GetItemRectSize().x - ImGui::CalcTextSize(text.c_str()).x;
    ImGui::GetWindowDrawList()->AddText(
        {corner.x + max(floorf(spare / 2), padding.x), corner.y + padding.y},
        ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
    return clicked;
}

std::optional<std::size_t> drop_down(std::span<const std::string> choices,
                                     const std::string& current) {
    std::optional<std::size_t> chosen;
    if (!ImGui::BeginCombo("##choices", current.c_str())) return chosen;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        ImGui::PushID(int(i));
        if (ImGui::Selectable("##choice", choices[i] == current)) chosen = i;
        ImGui::SameLine(0, 0);
        ImGui::TextUnformatted(choices[i].c_str()); // ImGui would cut a label off at "##".
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

bool draw_controls(Parameters& parameters) {
    bool restart = false;
    for (Parameter& parameter : parameters.all()) {
        if (!parameter.options.shown) continue;
        ImGui::PushID(parameter.name.c_str());
        ui::label_row(parameter.name, parameter.options.help);
        if (parameter.options.restarts) {
            // The running sample keeps the value that it was set up with.
            Parameter edited = parameter;
            parameters.recall_edit(edited);
            const bool changed = draw_control(edited);
            if (changed) parameters.note_edit(edited);
            const bool is_dragged = parameter.kind == Kind::number && ImGui::IsItemActive();
            const bool is_let_go = parameter.kind == Kind::number && ImGui::IsItemDeactivated();
            restart |= (changed && !is_dragged) || (is_let_go && edited.value != parameter.value);
        } else if (draw_control(parameter)) {
            parameters.note_edit(parameter);
        }
        ImGui::PopID();
    }
    return restart;
}

} // namespace baton::detail
