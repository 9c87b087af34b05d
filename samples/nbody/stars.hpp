// Draws bodies as soft stars.
#pragma once

#include "simulation.hpp"

#include <baton/app.hpp>
#include <baton/draw/sprites.hpp>

namespace nbody {

class Stars {
public:
    /// An upper bound on the device memory for each body.
    static constexpr Index bytes_per_body =
        3 * sizeof(baton::Vec4) + sizeof(baton::Rgba8) + baton::SpriteRenderer::bytes_per_particle;

    /// Declares its parameters, and sets the camera and the look.
    Stars(baton::Setup& setup, const Bodies& bodies, const Statistics& stats);

    /// If `repeatable`, the rasteriser is never chosen by timing.
    void draw(baton::Frame& frame, Simulation& simulation, bool repeatable);
    const baton::RasterChoice& choice() const { return renderer_.choice(); }

private:
    const std::string& colour_;
    const float& brightness_;
    const float& bloom_;
    const std::string& raster_;
    baton::Buffer<baton::Vec4> positions_;
    baton::Buffer<baton::Rgba8> traits_;
    baton::Buffer<baton::Vec4> sprites_, colours_;
    baton::SpriteRenderer renderer_;
    float bright_count_ = 0;
};

} // namespace nbody
