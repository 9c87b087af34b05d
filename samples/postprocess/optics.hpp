// The kernels' half of a frame.
#pragma once

#include <baton/algorithms/filters.hpp>
#include <baton/compute/image.hpp>
#include <baton/interop/mapping.hpp>

namespace postprocess {

/// As they start out, they change nothing.
struct Effects {
    float aperture = 0;
    float focus = 1; ///< The distance that is sharp.
    float bloom = 0;
    bool film = false; ///< Smooth edges, soft highlights and darker corners.
};

/// The effects, and their memory for frames of one size.
class Optics {
public:
    Optics(const baton::Device& device, const baton::Extent& extent);

    /// `frame` holds the square root of the light, and the distance in alpha. The filters come
    /// last.
    void apply(baton::Queue& queue, const baton::MappedImage<const baton::Rgba16f>& frame,
               const Effects& effects, baton::FilterChain& filters,
               const baton::MappedImage<baton::Rgba8>& picture);

    /// How far away the last frame is at a place from 0 to 1 across it. Waits for the device.
    float distance_at(baton::Queue& queue, baton::Vec2 place) const;

private:
    void spread_glow(baton::Queue& queue);

    int step_; ///< Blur is worked out on a picture this many times smaller.
    baton::Image<baton::Vec4> light_;
    baton::Buffer<baton::Vec4> reduced_;
    baton::Image<baton::Vec4> blurred_;
    std::vector<baton::Image<baton::Vec4>> glow_; ///< By halves, from half of `blurred_`.
    baton::Buffer<baton::Rgba8> photo_, filtered_;
};

} // namespace postprocess
