#include <baton/app/detail/overlay/panel.hpp>

#include <baton/app/detail/overlay/controls.hpp>
#include <baton/app/detail/overlay/scoped_window.hpp>
#include <baton/app/timing_panel.hpp>
#include <baton/app/widgets.hpp>
#include <baton/core/names.hpp>
#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <imgui.h>

namespace baton {
namespace {

using detail::ScopedWindow;

// Widths are in units of the font size.
constexpr float timings_width = 19.5f, panel_margin = 0.8f;

Vec2 display_size() {
    return Vec2{ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y} / ImGui::GetFontSize();
}

/// About a quarter of the picture.
float sample_panel_width() {
    return clamp(0.245f * display_size().x, 15.5f, 19.5f);
}

bool both_panels_fit() {
    return sample_panel_width() + timings_width + 3 * panel_margin <= display_size().x;
}

float folded_width(const std::string& title) {
    return ImGui::CalcTextSize(title.c_str()).x / ImGui::GetFontSize() + 3.6f;
}

/// Folded panels take a strip at the top. Where little would be left, the panels lie over it all.
Vec4 clear_area(float sample_width, bool timings_open) {
    const Vec2 size = display_size();
    const float left = sample_width > 0 ? (sample_width + panel_margin) / size.x : 0;
    const float right = timings_open ? (timings_width + panel_margin) / size.x : 0;
    const float top = sample_width > 0 && timings_open ? 0 : 2.6f / size.y;
    return left + right > 0.7f || top > 0.3f ? Vec4{0, 0, 1, 1}
                                             : Vec4{left, 0, 1 - left - right, 1 - top};
}

/// A panel's first line. True if it was clicked.
bool fold_button(const std::string& title, bool open) {
    ImGui::SetNextItemOpen(open);
    return ImGui::TreeNodeEx("title",
                             ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                 (title.empty() ? 0 : ImGuiTreeNodeFlags_SpanAvailWidth),
                             "%s", title.c_str()) != open;
}

void draw_route(const Interop& interop, detail::Requests& requests) {
    std::vector<std::string> names;
    names.reserve(all_routes.size());
    for (const Route route : all_routes) names.emplace_back(to_string(route));
    ImGui::PushID("route");
    ui::label_row("Route", "How data passes between kernels and GL");
    if (const auto chosen = detail::drop_down(names, std::string{to_string(interop.route())}))
        requests.route = all_routes.at(*chosen);
    ImGui::PopID();
}

} // namespace

void Frame::ui(const std::function<void()>& calls) const {
    if (!state_.has_overlay) return;
    // With the panel folded, run the calls off screen: they may open windows or read keys.
    const ScopedWindow panel = state_.panel_width
                                   ? ScopedWindow{"Baton", {0, 0}, *state_.panel_width}
                                   : ScopedWindow{"Folded", {-1e4f, 0}, 15, true};
    calls();
}

void Frame::show_problem(std::string_view text) const {
    if (!state_.has_overlay) return;
    constexpr std::size_t max_characters = 1200;
    // Above the notices. Its top stays in view however long it is.
    const ScopedWindow problem{"Problem", {0.5f, 0.88f}, 52, true};
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, IM_COL32(255, 150, 130, 255));
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back()); // Monospace, so that a ^ lines up.
    ui::note(text.substr(0, max_characters));
    ImGui::PopFont();
    if (text.size() > max_characters) ui::note("...");
    ImGui::PopStyleColor();
}

namespace detail {

bool Panels::timings_are_open(const Setup& setup) const {
    const bool leaves_half_clear = 2 * (sample_panel_width() + timings_width) <= display_size().x;
    return timings_open_.value_or(setup.opens_timings && !setup.folds_timings && leaves_half_clear);
}

PanelPlace Panels::draw_sample(Gallery& gallery, bool paused, Requests& requests) {
    const bool has_space = display_size().x >= 42 && display_size().y >= 22;
    const bool open = sample_open_.value_or(has_space) &&
                      (both_panels_fit() || !timings_are_open(gallery.running().setup));
    const std::string& name = gallery.sample().name;
    const bool has_list = open && gallery.samples().size() > 1;
    const float panel_width =
        open ? sample_panel_width() : min(folded_width(name), sample_panel_width());
    const ScopedWindow panel{"Baton", {0, 0}, panel_width};
    if (has_list) ImGui::AlignTextToFramePadding();
    if (fold_button(has_list ? "" : name, open)) {
        sample_open_ = !open;
        if (!open && !both_panels_fit()) timings_open_ = false;
    }
    const Vec4 clear =
        clear_area(open ? panel_width : 0, timings_are_open(gallery.running().setup));
    if (!open) return {{}, clear};
    if (has_list) {
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        requests.sample = drop_down(names_of(gallery.samples()), name);
    }
    ui::note(gallery.sample().summary);

    const std::array<std::pair<const char*, Command>, 4> buttons{
        {{paused ? "Go on" : "Pause", Command::pause},
         {"Step", Command::step},
         {"Reset", Command::reset},
         {"Help", Command::help}}};
    const float width =
        (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    for (const auto& [label, command] : buttons) {
        if (command != Command::pause) ImGui::SameLine();
        if (ImGui::Button(label, {width, 0})) requests.commands.push_back(command);
    }
    ImGui::Spacing();
    requests.restart = draw_controls(gallery.running().setup);
    return {panel_width, clear};
}

void Panels::draw_timings(Application& app, const History& frame_times, const Setup& setup,
                          bool paused, Requests& requests) {
    const bool open = timings_are_open(setup);
    const ScopedWindow panel{"Timing", {1, 0}, open ? timings_width : folded_width("000.0 ms")};
    const double median = summarise(frame_times.latest(60)).median_us;
    // A steady figure is easier to read, and leaves a still picture still.
    if (std::abs(median - shown_frame_us_) > 0.05 * median) shown_frame_us_ = median;
    const std::string folded = paused ? "Paused" : format_duration(shown_frame_us_);
    if (fold_button(open || median == 0 ? "Timings" : folded, open)) timings_open_ = !open;
    if (!open) return ui::tooltip("The time for a frame. Click to see where it goes.");
    draw_processors(app.interop());
    draw_route(app.interop(), requests);
    draw_frame_times(frame_times, app.display() && app.display()->vsync(), *app.timeline,
                     app.queue());
}

void draw_notice(const Application& app) {
    constexpr double shown_us = 7e6;
    if (app.last_notice.empty() || now_us() - app.last_notice_us > shown_us) return;
    const ScopedWindow notice{"Notice", {0.5f, 1}, 38, true};
    ui::note(app.last_notice);
}

} // namespace detail
} // namespace baton
