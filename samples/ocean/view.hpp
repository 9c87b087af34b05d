#pragma once

#include "grid.hpp"
#include "mip_chain.hpp"

#include <baton/app/sample.hpp>
#include <baton/compute/image.hpp>

namespace ocean {

/// Keeps the camera above waves of this height, and returns the grid that covers its view.
ProjectedGrid project_grid(Camera& camera, IVec2 picture_size, float wave_height);

/// Draws two tiles of waves, added together, under a sky. It declares its own parameters.
class View {
public:
    explicit View(Setup& setup);

    void draw(Frame& frame, const Waves& swell, const Waves& ripples, float wave_height);

private:
    const int& side_;
    const float &shading_, &sun_degrees_;
    const bool& wireframe_;
    Uint64 seed_;

    SharedBuffer<Vec3> positions_, glows_;
    SharedBuffer<Vec2> uvs_;
    SharedBuffer<Vec4> hazes_;
    SharedBuffer<Uint32> indices_;
    SharedImage<Rgba16f> light_, backdrop_;
    Image<Vec4> panorama_;
    std::optional<float> painted_degrees_;
    gl::Program program_;
};

} // namespace ocean
