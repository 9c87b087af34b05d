// Lit spheres that shadow each other and the floor.
#pragma once

#include <baton/draw/floor.hpp>
#include <baton/draw/particles.hpp>
#include <baton/draw/raster.hpp>

namespace baton {

struct SphereStyle {
    Raster raster = Raster::automatic;
    /// One radius for all. Each particle's w, from 0 to 1, then picks from the palette.
    std::optional<float> radius{};
    /// One to eight linear colours, for particles that have none of their own.
    std::vector<Vec3> palette{{0.8f, 0.35f, 0.1f}};
    LargeSphere ball{};
    Lighting lighting{};
    Bounds bounds{}; ///< Only what is within casts shadows.
    std::optional<FloorStyle> floor{};
};

/// Draws into the current framebuffer and viewport, with true depth and one mapping.
class SphereRenderer {
public:
    explicit SphereRenderer(const Interop& interop);
    SphereRenderer(SphereRenderer&&) noexcept;
    SphereRenderer& operator=(SphereRenderer&&) noexcept;
    ~SphereRenderer();

    /// The device memory that it takes for each particle on a path.
    static constexpr Index bytes_per_particle(Raster path) { return path == Raster::gl ? 24 : 12; }

    void draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
              const SphereStyle& style = {});

    const RasterChoice& choice() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace baton
