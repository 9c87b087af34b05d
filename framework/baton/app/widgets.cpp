#include <baton/app/widgets.hpp>

#include <baton/core/text.hpp>

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace baton::ui {
namespace {

struct TrackStyle {
    const char* name;
    ImU32 colour;
};

/// In the order of `Track`.
constexpr std::array<TrackStyle, 3> tracks{{{"CPU", IM_COL32(232, 168, 76, 255)},
                                            {"CUDA", IM_COL32(122, 200, 96, 255)},
                                            {"GL", IM_COL32(92, 160, 250, 255)}}};

constexpr std::size_t recent_frames = 60;
constexpr ImU32 switch_colour = IM_COL32(240, 96, 110, 255);

void coloured_text(std::string_view text, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

ImU32 dim() {
    return ImGui::GetColorU32(ImGuiCol_TextDisabled);
}

float width_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// Right-aligns the next item, which is `width` wide, or starts a new line if it does not fit.
void move_to_right(float width) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - width;
    if (spare >= 0)
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
    else
        ImGui::NewLine();
}

/// Word-wraps the text to `width`, by replacing spaces with line breaks.
std::string wrapped(std::string_view text, float width) {
    std::string lines{text};
    const auto end_of_word = [&](std::size_t from) {
        return std::min(text.find_first_of(" \n", from), text.size());
    };
    for (std::size_t start = 0, gap = end_of_word(0); gap < text.size();) {
        const std::size_t next = end_of_word(gap + 1);
        if (width_of(text.substr(start, next - start)) > width) lines[gap] = '\n';
        if (lines[gap] == '\n') start = gap + 1;
        gap = next;
    }
    return lines;
}

} // namespace

void heading(std::string_view text) {
    ImGui::Spacing();
    ImGui::Separator();
    coloured_text(text, ImGui::GetColorU32(ImGuiCol_CheckMark));
}

void note(std::string_view text) {
    // ImGui would also break a line after the point in "1.5", so it only wraps overlong words.
    ImGui::PushTextWrapPos();
    coloured_text(wrapped(text, ImGui::GetContentRegionAvail().x), dim());
    ImGui::PopTextWrapPos();
}

void figure(std::string_view label, std::string_view value) {
    coloured_text(label, dim());
    move_to_right(width_of(value));
    coloured_text(value, ImGui::GetColorU32(ImGuiCol_Text));
}

void label_row(std::string_view label, std::string_view help) {
    const float column = ImGui::GetCursorPosX() + 0.42f * ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%.*s", int(label.size()), label.data());
    tooltip(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(column, ImGui::GetCursorPosX()));
    ImGui::SetNextItemWidth(-1);
}

void tooltip(std::string_view text) {
    if (!text.empty() && ImGui::IsItemHovered())
        ImGui::SetTooltip("%.*s", int(text.size()), text.data());
}

bool text_box(const char* id, std::string& text, int lines) {
    std::vector<char> buffer(text.begin(), text.end());
    buffer.resize(buffer.size() + 16384);
    ImGui::SetNextItemWidth(-1);
    const ImVec2 size{-1, (float(lines) + 0.5f) * ImGui::GetFontSize()};
    if (!(lines == 1 ? ImGui::InputText(id, buffer.data(), buffer.size())
                     : ImGui::InputTextMultiline(id, buffer.data(), buffer.size(), size)))
        return false;
    text = buffer.data();
    return true;
}

Area backdrop(float lines) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, lines * ImGui::GetFontSize()};
    ImGui::Dummy(size);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                                              ImGui::GetColorU32(ImGuiCol_FrameBg),
                                              ImGui::GetStyle().FrameRounding);
    return {{corner.x, corner.y}, {size.x, size.y}};
}

void plot(std::span<const double> values) {
    const Area area = backdrop(2.4f);
    const Vec2 corner = area.corner, size = area.size;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (values.size() < 2) return;

    const double low = std::min(std::ranges::min(values), 0.0);
    const double high = std::max(std::ranges::max(values), low + 1e-300);
    const auto height_of = [&](double value) {
        const double share = (value - low) / (std::max(high, 0.0) - low);
        return corner.y + size.y * float(0.9 - 0.8 * (std::isfinite(share) ? share : 0));
    };
    draw.AddLine({corner.x, height_of(0)}, {corner.x + size.x, height_of(0)},
                 ImGui::GetColorU32(ImGuiCol_Separator));
    for (std::size_t i = 0; i < values.size(); ++i)
        draw.PathLineTo(
            {corner.x + size.x * float(i) / float(values.size() - 1), height_of(values[i])});
    draw.PathStroke(ImGui::GetColorU32(ImGuiCol_PlotLines), 0, ImGui::GetFontSize() / 12);
}

void frame_lanes(const Timeline& timeline) {
    // The GPU may be frames behind the host, so each side is drawn from its own start.
    const FrameTimeline frame = timeline.latest_frame();
    std::array<double, 2> starts{HUGE_VAL, HUGE_VAL};
    const auto start_of = [&](Track track) -> double& {
        return starts.at(track == Track::cpu ? 0 : 1);
    };
    for (const auto& event : frame.events)
        start_of(event.track) = std::min(start_of(event.track), event.interval.start_us);
    double span = 1;
    for (const auto& [interval, is_switch] : frame.gaps)
        span = std::max(span, interval.start_us + interval.duration_us - starts[1]);
    for (const auto& [label, track, interval, issued] : frame.events)
        span = std::max(span, interval.start_us + interval.duration_us - start_of(track));

    const Area area = backdrop(3.9f);
    const float line = ImGui::GetFontSize(), left = area.corner.x + 3.1f * line;
    const float per_us = (area.size.x - 3.4f * line) / float(span);
    const auto top_of = [&](Track track) {
        return area.corner.y + line * (0.25f + 1.2f * float(track));
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const auto block = [&](Interval interval, Track first, Track last, ImU32 colour,
                           std::string_view label) {
        const float x = left + per_us * float(interval.start_us - start_of(first));
        const ImVec2 low{x, top_of(first)};
        const ImVec2 high{x + std::max(per_us * float(interval.duration_us) - 1, 1.0f),
                          top_of(last) + line};
        draw.AddRectFilled(low, high, colour);
        if (ImGui::IsMouseHoveringRect(low, high))
            tooltip(std::string{label} + ": " + format_duration(interval.duration_us));
    };
    for (const Track track : {Track::cpu, Track::cuda, Track::gl}) {
        const TrackStyle& style = tracks.at(std::size_t(track));
        draw.AddText({area.corner.x + 0.35f * line, top_of(track)}, style.colour, style.name);
    }
    for (const auto& [interval, is_switch] : frame.gaps)
        block(interval, Track::cuda, Track::gl,
              is_switch ? (switch_colour & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 110)
                        : IM_COL32(150, 170, 220, 30),
              is_switch ? "The GPU switches" : "The GPU is idle");
    for (const auto& [label, track, interval, issued] : frame.events)
        block(interval, track, track, tracks.at(std::size_t(track)).colour, label);

    figure("One frame, across", format_duration(span));
    const std::string cost = format_duration(timeline.hand_over(recent_frames).median_us);
    coloured_text("Hand-over", switch_colour);
    tooltip("How long the GPU waits at its switches between CUDA and GL, in each frame");
    move_to_right(width_of(cost));
    coloured_text(cost, switch_colour);
}

void stage_bars(const Timeline& timeline) {
    const std::vector<StageTimes> stages = timeline.running_stages(recent_frames);
    double longest = 1;
    for (const StageTimes& stage : stages) longest = std::max(longest, stage.summary.median_us);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 1});
    for (const StageTimes& stage : stages) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x, line = ImGui::GetFontSize();
        const float start = corner.x + 0.44f * width;
        const float length =
            std::max(0.34f * width * float(stage.summary.median_us / longest), 2.0f);
        ImGui::GetWindowDrawList()->AddRectFilled({start, corner.y + 0.25f * line},
                                                  {start + length, corner.y + 0.8f * line},
                                                  tracks.at(std::size_t(stage.track)).colour, 1);
        figure(stage.label, format_duration(stage.summary.median_us));
    }
    ImGui::PopStyleVar();
}

} // namespace baton::ui
