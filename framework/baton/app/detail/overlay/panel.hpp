// The overlay's windows.
#pragma once

#include <baton/app/detail/frame_loop/commands.hpp>
#include <baton/app/detail/frame_loop/gallery.hpp>

namespace baton::detail {

/// What the user asked for in this frame. It is executed when the frame is over.
struct Requests {
    std::vector<Command> commands;
    std::optional<Index> sample;
    std::optional<Route> route;
    bool restart = false; ///< After an edit. Unlike a reset, it resets the camera too.
};

/// The sample's own widgets, from `Frame::ui`, are appended to this panel.
void draw_sample_panel(Gallery& gallery, bool paused, Requests& requests);
void draw_timing_panel(Application& app, const History& frame_times, bool folds,
                       Requests& requests);

void draw_help(const Setup& setup);
/// Shows the latest notice for a few seconds.
void draw_notice(const Application& app);

} // namespace baton::detail
