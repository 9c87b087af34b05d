// From GL to kernels and back, with one mapping.
#pragma once

#include "optics.hpp"
#include "scene.hpp"

namespace postprocess {

/// GL's render target, the kernels' output and the effects' memory, for frames of one size.
class RoundTrip {
public:
    RoundTrip(const baton::Interop& interop, baton::IVec2 size)
        : target_(interop.context(), size),
          // Kernels read the texture that GL draws into, with no copy.
          frame_(baton::SharedImage<baton::Rgba16f>::borrow(
              interop, {target_.colour().id()}, {.label = "frame", .access = baton::Access::read})),
          picture_(interop, frame_.extent(), {.label = "picture", .access = baton::Access::write}),
          optics_(interop.device(), frame_.extent()) {}

    /// GL's half: draws the scene.
    void draw(baton::Painter& painter, const Scene& scene, const baton::Camera& camera) const {
        target_.clear_depth();
        const baton::gl::DrawTarget bound = target_.bind();
        scene.draw(painter, camera, target_.size());
    }

    /// The kernels' half: makes the picture, and moves the scene on to `next_time`.
    void process(baton::Queue& queue, const Effects& effects, baton::FilterChain& filters,
                 Scene& scene, float next_time) {
        scene.move_to(
            queue, next_time,
            [&](auto& in, auto& out) { optics_.apply(queue, in, effects, filters, out); },
            read(frame_), write(picture_));
    }

    const baton::gl::Framebuffer& target() const { return target_; }
    const baton::SharedImage<baton::Rgba8>& picture() const { return picture_; }
    const Optics& optics() const { return optics_; }

private:
    baton::Canvas::Scene target_;
    baton::SharedImage<baton::Rgba16f> frame_;
    baton::SharedImage<baton::Rgba8> picture_;
    Optics optics_;
};

} // namespace postprocess
