#include <baton/app/detail/overlay/panel.hpp>

#include <baton/app/detail/overlay/controls.hpp>
#include <baton/app/timing_panel.hpp>
#include <baton/app/widgets.hpp>
#include <baton/core/names.hpp>
#include <baton/core/system.hpp>

#include <imgui.h>

namespace baton {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_AlwaysAutoResize |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

/// Keeps an ImGui window open, and closes it even if a sample throws.
class ScopedWindow {
public:
    /// `anchor` runs from 0 to 1, and is both the position in the picture and the window's pivot.
    /// `width` is in units of the font size.
    ScopedWindow(const char* name, ImVec2 anchor, float width, ImGuiWindowFlags flags = 0) {
        const float font_size = ImGui::GetFontSize(), margin = 0.8f * font_size;
        const ImVec2 available{ImGui::GetIO().DisplaySize.x - 2 * margin,
                               ImGui::GetIO().DisplaySize.y - 2 * margin};
        ImGui::SetNextWindowPos({margin + anchor.x * available.x, margin + anchor.y * available.y},
                                0, anchor);
        const float pixel_width = std::min(width * font_size, std::max(available.x, font_size));
        ImGui::SetNextWindowSizeConstraints({pixel_width, 0},
                                            {pixel_width, std::max(available.y, font_size)});
        ImGui::Begin(name, nullptr, fixed_window | flags);
    }
    ScopedWindow(const ScopedWindow&) = delete;
    ScopedWindow& operator=(const ScopedWindow&) = delete;
    ~ScopedWindow() { ImGui::End(); }
};

ScopedWindow open_panel() {
    return {"Baton", {0, 0}, 19.5f};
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
    const ScopedWindow panel = open_panel();
    calls();
}

void Frame::show_problem(std::string_view text) const {
    if (!state_.has_overlay) return;
    constexpr std::size_t max_characters = 1200;
    // Above the notices. Its top stays in view however long it is.
    const ScopedWindow problem{"Problem", {0.5f, 0.88f}, 52, ImGuiWindowFlags_NoInputs};
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, IM_COL32(255, 150, 130, 255));
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back()); // Monospace, so that a ^ lines up.
    ui::note(text.substr(0, max_characters));
    ImGui::PopFont();
    if (text.size() > max_characters) ui::note("...");
    ImGui::PopStyleColor();
}

namespace detail {

void draw_sample_panel(Gallery& gallery, bool paused, Requests& requests) {
    const ScopedWindow panel = open_panel();
    if (gallery.samples().size() > 1) {
        ImGui::SetNextItemWidth(-1);
        requests.sample = drop_down(names_of(gallery.samples()), gallery.sample().name);
    } else {
        ImGui::TextUnformatted(gallery.sample().name.c_str());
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
}

void draw_timing_panel(Application& app, const History& frame_times, bool folds,
                       Requests& requests) {
    const bool folded = folds && !app.timings_unfolded;
    const ScopedWindow panel{"Timing", {1, 0}, folded ? 7.2f : 19.5f};
    if (folds) {
        ImGui::SetNextItemOpen(!folded);
        app.timings_unfolded = ImGui::TreeNodeEx("Timings", ImGuiTreeNodeFlags_NoTreePushOnOpen);
        if (folded) return;
    }
    draw_processors(app.interop());
    draw_route(app.interop(), requests);
    draw_frame_times(frame_times, app.window() && app.window()->vsync(), *app.timeline,
                     app.queue());
}

void draw_help(const Setup& setup) {
    const ScopedWindow help{"Help", {0.5f, 0.5f}, 20};
    for (const auto& [gesture, meaning] : setup.mouse_help) ui::figure(gesture, meaning);
    ui::figure("Ctrl + click a slider", "Type a value");
    ImGui::Separator();
    for (const KeyBinding& binding : key_bindings) ui::figure(binding.shown, binding.meaning);
}

void draw_notice(const Application& app) {
    constexpr double shown_us = 7e6;
    if (app.last_notice.empty() || now_us() - app.last_notice_us > shown_us) return;
    const ScopedWindow notice{"Notice", {0.5f, 1}, 38, ImGuiWindowFlags_NoInputs};
    ui::note(app.last_notice);
}

} // namespace detail
} // namespace baton
