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

    // Each makes one picture. In a window they keep to the display's pace.
    void show_field(const Field& field, const FieldStyle& style = {});
    void show_points(const DevicePoints& points, const PointStyle& style = {});

    /// The last picture, under a name that ends in .png. Throws `bad_argument` if there has been
    /// none.
    void save(const Path& path) const;

    // For points. The mouse moves the camera.
    Camera camera;
    Look look;

private:
    struct Parts;

    void show(const Look& how, const std::function<void()>& draw);

    std::unique_ptr<Parts> parts_;
};

} // namespace baton
