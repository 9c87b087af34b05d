// Private to app/: the overlay's windows.
#pragma once

#include <baton/app/detail/frame_loop/commands.hpp>
#include <baton/app/detail/frame_loop/gallery.hpp>

namespace baton::detail {

/// What the user asked for in this frame. It is carried out when the frame is over.
struct Requests {
    std::vector<Command> commands;
    std::optional<Index> sample;
    std::optional<Route> route;
    bool restart = false; ///< After an edit. Unlike a reset, it moves the camera too.
};

/// The sample's own calls go on where this ends.
void draw_sample_panel(Gallery& gallery, bool paused, Requests& requests);
void draw_timing_panel(Stage& stage, const History& frame_times, bool folds, Requests& requests);

void draw_help(const Setup& setup);
/// The latest notice, for some seconds.
void draw_notice(const Stage& stage);

} // namespace baton::detail
