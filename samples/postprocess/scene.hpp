// Balls and lamps over a polished floor at dusk. GL draws and lights them.
#pragma once

#include "ball.hpp"

#include <baton/app/camera.hpp>
#include <baton/interop.hpp>

namespace postprocess {

struct SceneOptions {
    baton::Uint64 seed = 0; ///< Scatters the lamps.
    /// Along a side of the floor's light, and of a face of the sky.
    baton::Index floor_texels = 80, sky_texels = 112;
};

class Scene {
public:
    /// As it is at time 0.
    Scene(const baton::Interop& interop, baton::Queue& queue, const SceneOptions& options = {});

    /// Fills the current framebuffer with the square root of the light, and the distance in alpha.
    void draw(const baton::Painter& painter, const baton::Camera& camera, baton::IVec2 size) const;

    /// Moves on to `time`, for the next draw. A mapping is dear, so the caller's resources and
    /// kernels share this one: `then` gets the views of `others`.
    template <class Then, class... Usages>
    void move_to(baton::Queue& queue, float time, const Then& then, const Usages&... others) {
        with_mapped(queue, write(balls_), write(floor_), write(sky_), others...,
                    [&](auto& balls, auto& floor, auto& sky, auto&... views) {
                        arrange(queue, time, balls, floor, sky);
                        then(views...);
                    });
    }

    const baton::SharedImage<baton::Rgba16f>& sky() const { return sky_; }

private:
    using Light = baton::MappedImage<baton::Rgba16f>;

    void arrange(baton::Queue& queue, float time, const baton::MappedBuffer<Ball>& balls,
                 const Light& floor, const Light& sky) const;

    baton::Uint64 seed_;
    baton::SharedBuffer<Ball> balls_;
    baton::SharedImage<baton::Rgba16f> floor_, sky_;
    baton::gl::Program ball_program_, backdrop_program_;
};

} // namespace postprocess
