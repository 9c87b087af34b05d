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

struct PanelPlace {
    std::optional<float> width; ///< In units of the font size. Empty while it is folded.
    /// What both panels leave clear: x, y, width and height, as fractions of the picture.
    Vec4 clear{0, 0, 1, 1};
};

/// The two panels, which fold to a line each. Where both do not fit, opening one folds the other.
class Panels {
public:
    /// The sample's own widgets, from `Frame::ui`, are appended to this panel.
    PanelPlace draw_sample(Gallery& gallery, bool paused, Requests& requests);
    void draw_timings(Application& app, const History& frame_times, const Setup& setup, bool paused,
                      Requests& requests);

private:
    bool timings_are_open(const Setup& setup) const;

    std::optional<bool> sample_open_, timings_open_; ///< Empty until the user has chosen.
    double shown_frame_us_ = 0;
};

void draw_help(const Gallery::Instance& running);
/// Shows the latest notice for a few seconds.
void draw_notice(const Application& app);

} // namespace baton::detail
