#pragma once

#include <baton/kernel/vector.hpp>

namespace baton::detail {

/// Keeps one of the overlay's windows open, and closes it even if a sample throws.
class ScopedWindow {
public:
    /// `anchor` runs from 0 to 1, and is both the position in the picture and the window's pivot.
    /// `width` is in units of the font size. A `message` lies over the rest, and takes no input.
    ScopedWindow(const char* name, Vec2 anchor, float width, bool message = false);
    ScopedWindow(const ScopedWindow&) = delete;
    ScopedWindow& operator=(const ScopedWindow&) = delete;
    ~ScopedWindow();
};

/// ImGui hides a new window for a frame, to measure it. So that a run of one frame has an overlay,
/// the windows of the first are as tall as the picture and have no background. This fits them.
void fit_first_windows();

} // namespace baton::detail
