// The state that all samples of a run share, and that survives a reset or a change of sample.
#pragma once

#include <baton/app/detail/frame_loop/options.hpp>
#include <baton/app/detail/output/context_owner.hpp>
#include <baton/app/detail/output/frame_pacer.hpp>
#include <baton/app/detail/output/recorder.hpp>
#include <baton/app/detail/serve/remote_window.hpp>
#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>
#include <baton/draw/canvas.hpp>

#include <atomic>

namespace baton::detail {

/// Owns the window or headless context, the device and the canvas, and opens them on first use.
class Application {
public:
    explicit Application(RunOptions run_options);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    const Interop& interop() { return open().interop; }
    Queue& queue();
    Painter& painter() { return open().painter; }
    /// The desktop's window, the browsers', and whichever of them there is. Each may be null.
    Window* window();
    RemoteWindow* remote() { return resources_ ? resources_->remote.get() : nullptr; }
    Display* display();
    /// Whether a window was requested but could not be opened.
    bool lacks_display() {
        return !options.headless && !is_served() && context_owner_ && !context_owner_->window();
    }

    /// Starts to serve the run to browsers, in place of a window.
    void serve(const ServeOptions& where);
    /// Whether it is, or is expected to be.
    bool is_served();
    /// Whether `is_served` has ever said so.
    bool assumed_serving() const { return assumed_serving_; }

    /// Makes this run do without a window and GL. Returns false if they are open already, or a flag
    /// needs them.
    bool skip_frames();
    bool skips_frames() const { return skips_frames_; }

    /// Creates or resizes the canvas to match the window's current size.
    const Canvas& fit_canvas();
    /// Shows the picture, and keeps the host from running more than two frames ahead.
    void present();
    void save_picture(const Path& path);
    /// Adds the picture to the recording, if --record was given.
    void record();
    void finish_recording();
    void collect_timings(bool wait);

    void notify(std::string_view text);

    const RunOptions options;
    const std::shared_ptr<Timeline> timeline;
    const std::shared_ptr<std::atomic<Index>> presented = std::make_shared<std::atomic<Index>>(0);
    std::function<void(const Device&)> on_open;
    /// Asked during set-up, which may yet declare a `--serve` of its own.
    std::function<bool()> expects_to_serve;
    bool quiet = false;
    std::string last_notice;
    double last_notice_us = 0;
    std::optional<Error> failure_at_end;

private:
    /// In this order, so that each member is destroyed before those that it depends on.
    struct Resources {
        Interop interop;
        Queue queue{interop.device()};
        Painter painter{interop};
        std::optional<Canvas> canvas;
        FramePacer pacer;
        std::unique_ptr<Recorder> recorder;
        std::unique_ptr<RemoteWindow> remote;
    };

    Resources& open();
    const gl::Context& open_context();

    std::optional<ContextOwner> context_owner_;
    std::unique_ptr<Resources> resources_;
    std::optional<Queue> queue_without_gl_;
    bool skips_frames_ = false, serves_ = false, assumed_serving_ = false;
};

} // namespace baton::detail
