// The main loop: reads input, runs the sample's frame, draws the overlay and presents.
#pragma once

#include <baton/app/detail/overlay/imgui_session.hpp>
#include <baton/app/detail/overlay/panel.hpp>

namespace baton::detail {

class FrameLoop {
public:
    FrameLoop(Gallery& gallery, Application& app);

    /// Runs until the last frame, or until the window closes or a signal arrives.
    void run();
    /// Draws the current state without advancing, unless a frame has been drawn.
    void ensure_picture();

    std::int64_t frames() const { return frames_; }
    Summary frame_time() const { return summarise(frame_times_.latest()); }

private:
    void frame(Input input, bool advancing);
    void check_route();
    /// Returns the real seconds since the last frame.
    float advance_clock(FrameClock& clock, bool advancing);
    void begin_imgui(IVec2 size, float seconds, Input& input);
    void execute(const Requests& requests);
    void execute(Command command);

    Gallery& gallery_;
    Application& app_;
    Display* window_; ///< On the desktop or in a browser. Null when headless.
    std::optional<ImGuiSession> imgui_;
    Panels panels_;
    History frame_times_;
    std::int64_t frames_ = 0, last_frame_;
    double last_frame_us_ = 0, frame_start_us_ = 0;
    bool show_overlay_, show_help_ = false, route_checked_ = false;
    bool has_imgui_;
    bool paused_ = false, single_step_ = false, unfinished_ = false, quit_ = false;
};

/// "baton-NAME.EXTENSION" in the working folder, numbered if that is taken.
Path unused_file_name(std::string_view name, std::string_view extension);

} // namespace baton::detail
