// Balls and lamps over a polished floor at dusk. GL draws and lights them.
#pragma once

#include "ball.hpp"

#include <baton/app/camera.hpp>
#include <baton/interop.hpp>

namespace postprocess {

struct SceneOptions {
    baton::Uint64 seed = 0; ///< Scatters the lamps.
    /// Along a side of the floor's light map, and of a face of the sky's cube map.
    baton::Index floor_texels = 80, sky_texels = 112;
};

class Scene {
public:
    /// Starts at time 0.
    Scene(const baton::Interop& interop, baton::Queue& queue, const SceneOptions& options = {});

    /// Fills the current framebuffer with the square root of the light, and the distance in alpha.
    void draw(baton::Painter& painter, const baton::Camera& camera, baton::IVec2 size) const;

    /// Advances to `time`, for the next draw. Mapping is expensive, so the caller's resources are
    /// mapped in the same call: `then` gets the views of `others`, and launches the caller's
    /// kernels.
    template <class Then, class... Usages>
    void move_to(baton::Queue& queue, float time, const Then& then, const Usages&... others) {
        with_mapped(queue, write(balls_), write(floor_), write(sky_), others...,
                    [&](auto& balls, auto& floor, auto& sky, auto&... views) {
                        launch_kernels(queue, time, balls, floor, sky);
                        then(views...);
                    });
    }

    const baton::SharedImage<baton::Rgba16f>& sky() const { return sky_; }

private:
    using LightMap = baton::MappedImage<baton::Rgba16f>;

    void launch_kernels(baton::Queue& queue, float time, const baton::MappedBuffer<Ball>& balls,
                        const LightMap& floor, const LightMap& sky) const;

    baton::Uint64 seed_;
    baton::SharedBuffer<Ball> balls_;
    baton::SharedImage<baton::Rgba16f> floor_, sky_;
    baton::gl::Program ball_program_;
    std::string backdrop_shader_;
};

} // namespace postprocess
