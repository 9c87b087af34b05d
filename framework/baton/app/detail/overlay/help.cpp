// The window that lists what the mouse and the keys do.
#include <baton/app/detail/overlay/panel.hpp>

#include <baton/app/detail/overlay/scoped_window.hpp>
#include <baton/app/widgets.hpp>

#include <imgui.h>

#include <cctype>

namespace baton::detail {
namespace {

/// "Ctrl+Z", "Page up".
std::string key_label(std::string_view key) {
    std::string label{key};
    for (Index i = 0; i < label.size(); ++i) {
        if (label[i] == '_' && label.size() > 1) label[i] = ' ';
        if (i == 0 || label[i - 1] == '+')
            label[i] = char(std::toupper(static_cast<unsigned char>(label[i])));
    }
    return label;
}

HelpRows mouse_rows(const Setup& setup) {
    if (setup.mouse_help != orbit_help()) return setup.mouse_help;
    switch (setup.camera.mode) {
    case Camera::Mode::fly:
        return {{"Drag", "Look around"}, {"Right drag", "Pan"}, {"Wheel", "Set the speed"}};
    case Camera::Mode::flat: return {{"Drag", "Pan"}, {"Wheel", "Zoom"}};
    default: return setup.mouse_help;
    }
}

} // namespace

void draw_help(const Gallery::Instance& running) {
    const ScopedWindow help{"Help", {0.5f, 0.5f}, 20};
    for (const auto& [gesture, meaning] : mouse_rows(running.setup)) ui::figure(gesture, meaning);
    if (running.views.flies()) {
        ui::figure("W, A, S, D", "Fly; Shift hurries");
        ui::figure("Q, E", "Down, up");
    }
    for (const auto& [key, meaning] : running.setup.claimed_keys())
        ui::figure(key_label(key), meaning);
    ui::figure("Ctrl + click a slider", "Type a value");
    ImGui::Separator();
    for (const KeyBinding& binding : key_bindings) {
        std::string keys;
        for (const std::string_view key : binding.keys)
            if (!key.empty() && !running.claims(key))
                keys += (keys.empty() ? "" : ", ") + key_label(key);
        if (!keys.empty()) ui::figure(keys, binding.meaning);
    }
}

} // namespace baton::detail
