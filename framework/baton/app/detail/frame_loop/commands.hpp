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
    std::array<std::string_view, 2> keys; ///< As `Input` names them.
    std::string_view meaning;
};

/// The help window is drawn from this table, so it always matches the keys.
inline constexpr auto key_bindings = std::to_array<KeyBinding>({
    {Command::pause, {"space"}, "Pause or go on"},
    {Command::step, {"n", "."}, "One step"},
    {Command::reset, {"r"}, "Reset"},
    {Command::next_sample, {"right"}, "Next sample"},
    {Command::previous_sample, {"left"}, "Previous sample"},
    {Command::recentre, {"c", "home"}, "Put the camera back"},
    {Command::screenshot, {"p", "f12"}, "Save a screenshot"},
    {Command::save_settings, {"s", "ctrl+s"}, "Save the settings"},
    {Command::fullscreen, {"f", "f11"}, "Full screen"},
    {Command::vsync, {"v"}, "Vsync on or off"},
    {Command::overlay, {"tab"}, "Show or hide the overlay"},
    {Command::help, {"h", "f1"}, "This help"},
    {Command::quit, {"escape"}, "Quit"},
});

} // namespace baton::detail
