#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

#include <vector>

namespace baton {

/// In pixels from the picture's bottom left corner. Leaves out what the overlay captures.
struct Mouse {
    struct Buttons {
        bool left = false, right = false, middle = false;
    };

    Vec2 position{};
    Vec2 left_drag{}, right_drag{}; ///< Movement in this frame with that button down.
    float wheel = 0;                ///< Steps in this frame; away from the user is positive.
    /// Whether the button is down. A tap that is shorter than a frame counts for that frame.
    bool left = false, right = false;
    bool moved = false; ///< In this frame.
    /// Each place where the left button came up in this frame, other than at the end of a drag.
    std::vector<Vec2> clicks;

    bool middle = false;
    Vec2 middle_drag{};
    Buttons pressed{}, released{}; ///< In this frame.
    Vec2 press_position{};         ///< Where the latest press of any button began.
    Vec2 motion{};                 ///< All movement in this frame.
    bool hovering = false;         ///< Whether the pointer is on the picture.
    /// Whether the cursor is captured. Then `position` stays where it was, and `motion` has no
    /// bounds.
    bool captured = false;
};

/// What the user did since the last frame.
///
/// A key's name is the lower-case letter, digit or symbol that it types without Shift; on a layout
/// that is not Latin, what it types on a US one. The others are "space", "tab", "enter",
/// "backspace", "delete", "insert", "escape", "home", "end", "page_up", "page_down", "left",
/// "right", "up", "down", "shift", "ctrl", "alt", "super", "menu", "caps_lock", "num_lock",
/// "scroll_lock", "print_screen", "pause", "f1" to "f25", and "key" with a scan code. A shortcut is
/// "ctrl+z" or "ctrl+alt+shift+super+f1".
struct Input {
    Mouse mouse;
    /// Each key pressed. With Ctrl, Alt or Super it is a shortcut; Shift alone does not change it.
    std::vector<std::string> keys;
    std::vector<Path> dropped_files;

    std::vector<std::string> shifted_keys; ///< Those of `keys` that came with Shift alone.
    /// Without modifiers. A tap that is shorter than a frame is held for that frame.
    std::vector<std::string> held_keys, released_keys;
    std::string text; ///< What was typed, as UTF-8.

    // Each throws `bad_argument` for a name that no key has.
    /// In this frame. It takes a key or a shortcut, "shift+tab" too.
    bool pressed(std::string_view key) const;
    bool held(std::string_view key) const;
    bool released(std::string_view key) const;
};

namespace detail {

/// A key or a shortcut, as `Input::keys` would spell it.
std::string checked_key(std::string_view key);

} // namespace detail
} // namespace baton
