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
class OpenWindow {
public:
    /// `anchor` is the same share of the picture and of the window; `width` is in letter heights.
    OpenWindow(const char* name, ImVec2 anchor, float width, ImGuiWindowFlags flags = 0) {
        const float letter = ImGui::GetFontSize(), margin = 0.8f * letter;
        const ImVec2 room{ImGui::GetIO().DisplaySize.x - 2 * margin,
                          ImGui::GetIO().DisplaySize.y - 2 * margin};
        ImGui::SetNextWindowPos({margin + anchor.x * room.x, margin + anchor.y * room.y}, 0,
                                anchor);
        const float across = std::min(width * letter, std::max(room.x, letter));
        ImGui::SetNextWindowSizeConstraints({across, 0}, {across, std::max(room.y, letter)});
        ImGui::Begin(name, nullptr, fixed_window | flags);
    }
    OpenWindow(const OpenWindow&) = delete;
    OpenWindow& operator=(const OpenWindow&) = delete;
    ~OpenWindow() { ImGui::End(); }
};

OpenWindow open_panel() {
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
    if (!parts_.has_overlay) return;
    const OpenWindow panel = open_panel();
    calls();
}

void Frame::show_problem(std::string_view text) const {
    if (!parts_.has_overlay) return;
    constexpr std::size_t most_letters = 1200;
    // Above the notices. Its top stays in view however long it is.
    const OpenWindow problem{"Problem", {0.5f, 0.88f}, 52, ImGuiWindowFlags_NoInputs};
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, IM_COL32(255, 150, 130, 255));
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back()); // Of even width, so that a ^ points true.
    ui::note(text.substr(0, most_letters));
    ImGui::PopFont();
    if (text.size() > most_letters) ui::note("...");
    ImGui::PopStyleColor();
}

namespace detail {

void draw_sample_panel(Gallery& gallery, bool paused, Requests& requests) {
    const OpenWindow panel = open_panel();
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

void draw_timing_panel(Stage& stage, const History& frame_times, bool folds, Requests& requests) {
    const bool folded = folds && !stage.timings_unfolded;
    const OpenWindow panel{"Timing", {1, 0}, folded ? 7.2f : 19.5f};
    if (folds) {
        ImGui::SetNextItemOpen(!folded);
        stage.timings_unfolded = ImGui::TreeNodeEx("Timings", ImGuiTreeNodeFlags_NoTreePushOnOpen);
        if (folded) return;
    }
    draw_processors(stage.interop());
    draw_route(stage.interop(), requests);
    draw_frame_times(frame_times, stage.window() && stage.window()->vsync(), *stage.timeline,
                     stage.queue());
}

void draw_help(const Setup& setup) {
    const OpenWindow help{"Help", {0.5f, 0.5f}, 20};
    for (const auto& [gesture, meaning] : setup.mouse_help) ui::figure(gesture, meaning);
    ui::figure("Ctrl + click a slider", "Type a value");
    ImGui::Separator();
    for (const KeyBinding& binding : key_bindings) ui::figure(binding.shown, binding.meaning);
}

void draw_notice(const Stage& stage) {
    constexpr double shown_us = 7e6;
    if (stage.last_notice.empty() || now_us() - stage.last_notice_us > shown_us) return;
    const OpenWindow notice{"Notice", {0.5f, 1}, 38, ImGuiWindowFlags_NoInputs};
    ui::note(stage.last_notice);
}

} // namespace detail
} // namespace baton
