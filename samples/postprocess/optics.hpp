// The post-processing passes, which run as kernels.
#pragma once

#include <baton/algorithms/filters.hpp>
#include <baton/compute/image.hpp>
#include <baton/interop/mapping.hpp>

namespace postprocess {

/// The defaults leave the picture unchanged.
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

    /// The last frame's distance at a position from 0 to 1 across it. Waits for the device.
    float distance_at(baton::Queue& queue, baton::Vec2 uv) const;

private:
    void build_bloom(baton::Queue& queue);

    int downscale_; ///< Blur is computed on a picture this many times smaller.
    baton::Image<baton::Vec4> light_;
    baton::Buffer<baton::Vec4> reduced_;
    baton::Image<baton::Vec4> blurred_;
    /// A mip chain, whose first level is half the size of `blurred_`.
    std::vector<baton::Image<baton::Vec4>> bloom_levels_;
    baton::Buffer<baton::Rgba8> photo_, filtered_;
};

} // namespace postprocess
