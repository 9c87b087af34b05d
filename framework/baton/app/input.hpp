#pragma once

#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

#include <vector>

namespace baton {

/// In pixels from the picture's bottom left corner. Leaves out what the overlay captures.
struct Mouse {
    Vec2 position{};
    Vec2 left_drag{}, right_drag{}; ///< Movement in this frame with that button down.
    float wheel = 0;                ///< Steps in this frame; away from the user is positive.
    /// Whether the button is down. A tap that is shorter than a frame counts for that frame.
    bool left = false, right = false;
    bool moved = false; ///< In this frame.
    /// Each place where the left button came up in this frame, other than at the end of a drag.
    std::vector<Vec2> clicks;
};

/// What the user did since the last frame.
struct Input {
    Mouse mouse;
    /// Each key pressed: a lower-case letter or a symbol, or "space", "tab", "escape", "home", "f1"
    /// and so on.
    std::vector<std::string> keys;
    std::vector<Path> dropped_files;
};

} // namespace baton
