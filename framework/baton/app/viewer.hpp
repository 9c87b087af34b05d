// A window for a program that computes in a loop of its own, and has no GL.
#pragma once

#include <baton/app/frame_view.hpp>
#include <baton/app/parameters.hpp>
#include <baton/app/window.hpp>
#include <baton/compute/queue.hpp>
#include <baton/io/picture.hpp>

namespace baton {

namespace detail {
struct ViewerState;
}

struct ViewerOptions {
    std::string title = "Baton";
    std::optional<IVec2> size{}; ///< In pixels. Left empty, that of a sample's window.
    /// Draws only for `save`. With no display it does so anyway, after a notice.
    bool headless = false;
    Notify notify = print_notice;
    /// Points the camera at the first frame's data, unless its target or distance has been set.
    /// That waits for the device, once. Home does it again.
    bool frames_data = true;
    /// Shows it in a browser, in place of a window. `notify` is told the address.
    std::optional<ServeOptions> serve{};
    /// Makes `serve` apply only where no window opens.
    bool prefers_window = false;
    /// Frames the data again when it has outgrown the view or dwindled in it, unless the camera has
    /// been moved. It is for one draw in a view, and waits for the device at each.
    bool follows_data = false;
};

/// Shows data that lies in a device's memory: make any draws, and then call `show`. Each call
/// leaves its own GL context current. For one thread at a time.
class Viewer : public FrameView {
public:
    /// Data is read after the work that is in `queue`, and before any that comes later.
    explicit Viewer(const Queue& queue, const ViewerOptions& options = {});
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    /// Finishes any recording.
    ~Viewer();

    /// False once the user has closed the window or pressed Esc. In a browser it takes Esc twice.
    /// Headless, always true.
    bool is_open() const;
    /// False if it is headless or minimised, or no browser is watching.
    bool is_watched() const;

    /// Where a browser finds it, with the token. Empty unless it is served.
    std::string address() const;

    /// Ends the frame. In a window it waits for vsync; for browsers it never waits.
    void show();
    // Each is one draw, and then `show`.
    void show_field(const Field& field, const FieldStyle& style = {});
    void show_points(const DevicePoints& points, const PointStyle& style = {});

    /// Keeps the last picture on screen, with no draws. True if there is input for the next frame.
    bool poll();
    /// Leaves this thread with no GL context, so that another thread can take over.
    void release() const;

    // The overlay has a control for each name that this frame asks about. Only a program that calls
    // one of these links ImGui.
    double slider(std::string_view name, double initial, Range range);
    int slider(std::string_view name, int initial, Range range);
    bool toggle(std::string_view name, bool initial = false);
    /// True once for each click.
    bool button(std::string_view name);
    /// Adds the time of each stage to the overlay, and turns that on.
    void show_timings(bool shown = true);

    /// The last picture. Throws `bad_argument` if nothing has been shown.
    Picture picture() const;
    /// Saves it; the name must end in .png.
    void save(const Path& path) const;
    /// Writes each frame from now on to a video, as 1/60 s. It finishes any earlier one.
    void record(const Path& path);
    void finish_recording();

    Camera camera; ///< The mouse moves it.
    Look look;
    /// Whether the controls and timings are drawn. It starts off if headless. Tab switches it.
    bool overlay = true;

private:
    std::unique_ptr<detail::ViewerState> state_;
};

} // namespace baton
