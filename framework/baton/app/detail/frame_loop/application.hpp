// Private to app/: what samples share, and what outlasts them.
#pragma once

#include <baton/app/detail/frame_loop/options.hpp>
#include <baton/app/detail/output/recorder.hpp>
#include <baton/app/detail/output/screen.hpp>
#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>
#include <baton/draw/canvas.hpp>

#include <atomic>

namespace baton::detail {

/// A window or a headless context, with the device. It opens on first use.
class Stage {
public:
    explicit Stage(RunOptions run_options);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    const Interop& interop() { return open().interop; }
    Queue& queue();
    Painter& painter() { return open().painter; }
    /// Null without one.
    Window* window();
    /// Whether a window was wanted and could not be had.
    bool lacks_display() { return !options.headless && screen_ && !screen_->window(); }

    /// Leaves the window and GL out of this run, unless they are needed.
    bool skip_frames();
    bool skips_frames() const { return skips_frames_; }

    /// At the window's present size.
    const Canvas& fit_canvas();
    /// Shows the picture, and keeps the host from running more than two frames ahead.
    void present();
    void save_picture(const Path& path);
    /// Adds the picture to the recording, if one is wanted.
    void record();
    void finish_recording();
    void collect_timings(bool wait);

    void notify(std::string_view text);

    const RunOptions options;
    const std::shared_ptr<Timeline> timeline;
    const std::shared_ptr<std::atomic<Index>> presented = std::make_shared<std::atomic<Index>>(0);
    std::function<void(const Device&)> on_open;
    bool quiet = false, timings_unfolded = false;
    std::string last_notice;
    double last_notice_us = 0;
    std::optional<Error> failure_at_end;

private:
    /// In this order, so that each ends before what it stands on.
    struct Parts {
        Interop interop;
        Queue queue{interop.device()};
        Painter painter{interop};
        std::optional<Canvas> canvas;
        std::deque<gl::Fence> frames_in_flight;
        std::unique_ptr<Recorder> recorder;
    };

    Parts& open();
    const gl::Context& open_context();

    std::optional<Screen> screen_;
    std::unique_ptr<Parts> parts_;
    std::optional<Queue> queue_without_gl_;
    bool skips_frames_ = false;
};

} // namespace baton::detail
