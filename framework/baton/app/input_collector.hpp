// Turns a window's events into each frame's `Input`.
#pragma once

#include <baton/app/input.hpp>

#include <array>
#include <map>
#include <optional>

namespace baton::detail {

/// Gathers events, so that none is lost however long a frame takes.
class InputCollector {
public:
    using Button = bool Mouse::Buttons::*;
    /// Ctrl, Alt, Shift and Super.
    using Modifiers = std::array<bool, 4>;

    void move_to(Vec2 position);
    void set_hovering(bool hovering) { hovering_ = hovering; }
    /// `position` is where the cursor's own coordinates go on from, so that the change is no move.
    void set_captured(bool captured, Vec2 position);
    void set_button(Button button, bool down);
    void scroll(float steps) { input_.mouse.wheel += steps; }
    /// `id` tells the physical keys apart, since their names can change while they are down.
    void press_key(int id, const std::string& name, Modifiers modifiers = {});
    void release_key(int id);
    /// All keys and buttons, with no click.
    void release_all();
    void type(std::string_view text) { input_.text += text; }
    void drop(std::vector<Path> files) { input_.dropped_files = std::move(files); }

    /// What has happened since the last call.
    Input take();

private:
    Input input_;
    Mouse::Buttons down_;
    Vec2 cursor_{};
    bool hovering_ = false, captured_ = false;
    std::optional<Vec2> click_start_; ///< Set from a press until its release or a drag.
    std::map<int, std::string> held_;
};

} // namespace baton::detail
