// The commands that keys and buttons send to the frame loop.
#pragma once

#include <array>
#include <string_view>

namespace baton::detail {

enum class Command {
    pause,
    step,
    reset,
    next_sample,
    previous_sample,
    recentre,
    screenshot,
    save_settings,
    fullscreen,
    vsync,
    overlay,
    help,
    quit,
};

struct KeyBinding {
    Command command;
    std::string_view key, other_key; ///< As `Input` names them.
    std::string_view shown, meaning;
};

/// The help window is drawn from this table, so it always matches the keys.
inline constexpr auto key_bindings = std::to_array<KeyBinding>({
    {Command::pause, "space", "", "Space", "Pause or go on"},
    {Command::step, "n", ".", "N", "One step"},
    {Command::reset, "r", "", "R", "Reset"},
    {Command::next_sample, "right", "", "Right", "Next sample"},
    {Command::previous_sample, "left", "", "Left", "Previous sample"},
    {Command::recentre, "c", "home", "C, Home", "Put the camera back"},
    {Command::screenshot, "p", "f12", "P, F12", "Save a screenshot"},
    {Command::save_settings, "s", "", "S", "Save the settings"},
    {Command::fullscreen, "f", "f11", "F, F11", "Full screen"},
    {Command::vsync, "v", "", "V", "Vsync on or off"},
    {Command::overlay, "tab", "", "Tab", "Show or hide the overlay"},
    {Command::help, "h", "f1", "H, F1", "This help"},
    {Command::quit, "escape", "", "Esc", "Quit"},
});

} // namespace baton::detail
