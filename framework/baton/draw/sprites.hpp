// Points and soft sprites, blended additively.
#pragma once

#include <baton/draw/particles.hpp>
#include <baton/draw/raster.hpp>

namespace baton {

struct SpriteStyle {
    Raster raster = Raster::automatic;
    /// Multiplies each particle's colour and opacity, which give the light at its centre.
    Vec3 colour{1, 1, 1};
    /// Radii are in pixels, not in the scene's units. Up to 0.5 is then a point of one pixel.
    bool in_pixels = false;
    /// Whether what has been drawn hides them. Kernels need a copy of the depth buffer for that.
    bool depth_test = true;
};

/// Draws into the current framebuffer and viewport, with one mapping.
class SpriteRenderer {
public:
    explicit SpriteRenderer(const Interop& interop);
    SpriteRenderer(SpriteRenderer&&) noexcept;
    SpriteRenderer& operator=(SpriteRenderer&&) noexcept;
    ~SpriteRenderer();

    /// The most device memory that it takes for each particle, which is on the GL path.
    static constexpr Index bytes_per_particle = 32;

    void draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
              const SpriteStyle& style = {});

    const RasterChoice& choice() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace baton
