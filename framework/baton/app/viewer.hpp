// A window for a program that computes in a loop of its own, and has no GL.
#pragma once

#include <baton/app/frame_view.hpp>
#include <baton/app/window.hpp>
#include <baton/compute/queue.hpp>

namespace baton {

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
};

/// Shows data that lies in a device's memory: make any draws, and then call `show`. Each call
/// leaves its own GL context current. For the main thread only.
class Viewer : public FrameView {
public:
    /// Data is read after the work that is in `queue`, and before any that comes later.
    explicit Viewer(const Queue& queue, const ViewerOptions& options = {});
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    /// False once the user has closed the window or pressed Esc. In a browser it takes Esc twice.
    /// Headless, always true.
    bool is_open() const;

    /// Where a browser finds it, with the token. Empty unless it is served.
    std::string address() const;

    /// Ends the frame. In a window it waits for vsync; for browsers it never waits.
    void show();
    // Each is one draw, and then `show`.
    void show_field(const Field& field, const FieldStyle& style = {});
    void show_points(const DevicePoints& points, const PointStyle& style = {});

    /// Saves the last picture; the name must end in .png. Throws `bad_argument` if nothing has been
    /// shown.
    void save(const Path& path) const;

    Camera camera; ///< The mouse moves it.
    Look look;

private:
    struct Impl;

    std::unique_ptr<Impl> impl_;
};

} // namespace baton
