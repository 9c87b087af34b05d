// Where the scene is seen from: one of the trainer's cameras, or the user's own.
#pragma once

#include <baton/app.hpp>

namespace splats {

/// What the splats show at a pixel, if they are solid enough there. It draws only that pixel.
std::optional<baton::Vec3> point_at(baton::Queue& queue, const baton::Splats& splats,
                                    const baton::SplatStyle& style, baton::Viewpoint viewpoint,
                                    baton::Vec2 size, baton::Vec2 pixel);

class Navigator {
public:
    /// Declares its parameters, and places the camera.
    Navigator(baton::Setup& setup, std::vector<baton::SplatCamera> cameras,
              const baton::Bounds& bulk, bool is_generated);

    /// Follows the controls and any double click, and gives this frame's viewpoint.
    baton::Viewpoint update(baton::Frame& frame, const baton::Splats& splats,
                            const baton::SplatStyle& style);
    void show_figures() const;

private:
    void go_to(baton::Camera& camera, baton::Index index);

    std::vector<baton::SplatCamera> cameras_;
    baton::Bounds bulk_;
    const std::string& up_;
    const bool& flies_;
    const int* number_ = nullptr; ///< Of the camera that is asked for.
    baton::Index index_ = 0;
    /// While the user's camera is this, the view is exactly the trainer's, with its roll and its
    /// near plane.
    std::optional<baton::Camera> placed_;
    std::optional<baton::Vec2> last_click_;
    double last_click_us_ = 0;
    baton::Index frames_since_click_ = 0;
};

} // namespace splats
