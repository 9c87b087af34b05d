// Stands in for a window: frames go to browsers, and input comes from one of them.
#pragma once

#include <baton/app/detail/serve/access_control.hpp>
#include <baton/app/detail/serve/audience.hpp>
#include <baton/app/detail/serve/streamer.hpp>

namespace baton::detail {

class RemoteWindow final : public Display {
public:
    /// Who decides when the next frame starts.
    enum class Pacing {
        /// `show` waits, as for vsync, and much longer while no one watches.
        own,
        /// `show` never waits. Browsers get the latest frame, at most 60 times a second.
        programs,
    };

    /// Starts to listen, and tells `window.notify` the address. The queue must outlive it.
    RemoteWindow(const ServeOptions& options, const WindowOptions& window, const Interop& interop,
                 Queue& queue, Pacing pacing);
    ~RemoteWindow() override;

    const std::string& address() const { return address_; }
    bool is_watched() const { return streamer_.is_watched(); }

    Input poll() override;
    bool wants_to_close() const override { return false; }
    IVec2 size() const override { return screen_.size; }
    float content_scale() const override { return screen_.scale; }
    void show(const gl::Framebuffer& picture) override;
    void set_title(const std::string& title) override { audience_.set_title(title); }
    void capture_cursor(bool wanted) override { audience_.set_capture(wanted); }
    /// Only the browser knows, so `set_fullscreen` always switches.
    bool fullscreen() const override { return false; }
    void set_fullscreen(bool /*on*/) override { audience_.toggle_fullscreen(); }
    bool vsync() const override { return vsync_; }
    void set_vsync(bool on) override { vsync_ = on; }

    void show_notice(std::string_view text) { audience_.show_notice(text); }
    void discard(const Path& dropped) { audience_.discard(dropped); }
    /// The steering browser saves the next frame.
    void save_screenshot() { streamer_.send_screenshot(audience_.steering()); }
    /// True at a second Esc in quick succession. In a browser, a single one is often a slip.
    bool confirm_quit();

private:
    bool handle(SocketId id, std::string_view bytes, bool binary);
    void wait_for_next_frame();

    std::unique_ptr<WebServer> server_;
    AccessControl access_;
    Audience::Screen screen_;
    Audience audience_;
    Streamer streamer_;
    std::string address_;
    Pacing pacing_;
    bool vsync_ = true;
    FrameInfo frame_;
    IVec2 shown_size_{};
    double tick_us_ = 0, escape_us_ = -HUGE_VAL;
};

} // namespace baton::detail
