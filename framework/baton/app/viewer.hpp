// A window for a program that computes in a loop of its own, and has no GL.
#pragma once

#include <baton/app/camera.hpp>
#include <baton/compute/queue.hpp>
#include <baton/draw/canvas.hpp>

namespace baton {

struct ViewerOptions {
    std::string title = "Baton";
    std::optional<IVec2> size{}; ///< In pixels. Left empty, that of a sample's window.
    /// Draws only for `save`. With no display it does so anyway, after a notice.
    bool headless = false;
    Notify notify = print_notice;
};

/// Shows data that lies in a device's memory. Each call leaves its own GL context current. For the
/// main thread only.
class Viewer {
public:
    /// Data is read after the work that is in `queue`, and before any that comes later.
    explicit Viewer(const Queue& queue, const ViewerOptions& options = {});
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;
    ~Viewer();

    /// False once the user has closed the window or pressed Esc. Without a window, always true.
    bool is_open() const;

    // Each makes one picture. In a window they wait for vsync.
    void show_field(const Field& field, const FieldStyle& style = {});
    void show_points(const DevicePoints& points, const PointStyle& style = {});

    /// Saves the last picture; the name must end in .png. Throws `bad_argument` if nothing has been
    /// shown.
    void save(const Path& path) const;

    // For points. The mouse moves the camera.
    Camera camera;
    Look look;

private:
    struct Impl;

    void show(const Look& frame_look, const std::function<void()>& draw);

    std::unique_ptr<Impl> impl_;
};

} // namespace baton
