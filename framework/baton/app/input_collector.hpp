// Turns a window's events into each frame's `Input`.
#pragma once

#include <baton/app/input.hpp>

#include <optional>

namespace baton::detail {

/// Gathers events, so that none is lost however long a frame takes.
class InputCollector {
public:
    void move_to(Vec2 position);
    void set_left(bool down);
    void set_right(bool down);
    void scroll(float steps) { input_.mouse.wheel += steps; }
    void press_key(std::string name) { input_.keys.push_back(std::move(name)); }
    void drop(std::vector<Path> files) { input_.dropped_files = std::move(files); }

    /// What has happened since the last call.
    Input take();

private:
    Input input_; ///< Its button flags record any press since the last `take`.
    bool left_ = false, right_ = false;
    std::optional<Vec2> click_start_; ///< Set from a press until its release or a drag.
};

} // namespace baton::detail
