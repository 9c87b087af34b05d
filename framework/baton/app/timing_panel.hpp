// The overlay's timings, for a program with an ImGui of its own. Link baton::timing_panel, which
// compiles them as part of that program, against its imgui.h.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/interop/interop.hpp>

namespace baton {

/// Times each launch, mapping and draw while it lives, and shows where a frame's time goes.
class TimingPanel {
public:
    /// `queue` must outlive it.
    TimingPanel(const Interop& interop, Queue& queue);
    TimingPanel(const TimingPanel&) = delete;
    TimingPanel& operator=(const TimingPanel&) = delete;
    ~TimingPanel();

    /// Adds itself to the current ImGui window. Call it once a frame: that is how it counts them.
    void draw();

    /// For reports of your own.
    const Timeline& timeline() const { return *timeline_; }

private:
    Interop interop_;
    Queue* queue_;
    std::shared_ptr<Timeline> timeline_ = std::make_shared<Timeline>();
    History frame_times_{240};
    std::optional<double> frame_start_us_;
};

namespace detail {

// Shared with the timing panel of the samples' overlay.
void draw_processors(const Interop& interop);
void draw_frame_times(const History& frame_times, bool vsync, const Timeline& timeline,
                      const Queue& queue);

} // namespace detail
} // namespace baton
