// Draws bodies: as soft sprites, or, where there are very many, as the light of galaxies.
#pragma once

#include <nbody/look/starlight.hpp>
#include <nbody/simulation.hpp>

#include <baton/app.hpp>
#include <baton/draw/sprites.hpp>

namespace nbody {

class Stars {
public:
    /// The device memory for each of very many bodies. Sprites take up to 64 more.
    static constexpr Index bytes_per_body = sizeof(Vec4) + sizeof(Traits);

    /// Declares its parameters, and sets the camera and the look.
    Stars(baton::Setup& setup, const Bodies& bodies, const Statistics& stats);

    /// If `repeatable`, it draws sprites, whose sums are exact, by a path that no timing chose.
    void draw(baton::Frame& frame, Simulation& simulation, bool repeatable);
    baton::Raster raster() const {
        return sprites_.size() > 0 ? renderer_.choice().path() : baton::Raster::compute;
    }
    void show_figures() const;

private:
    void draw_sprites(baton::Frame& frame, baton::Raster raster);

    const std::string& colour_;
    const float& brightness_;
    const float& bloom_;
    const std::string& raster_;
    baton::Buffer<baton::Vec4> positions_;
    baton::Buffer<Traits> traits_;
    baton::Buffer<baton::Vec4> sprites_, colours_;
    baton::SpriteRenderer renderer_;
    std::optional<Starlight> starlight_;
    float bright_count_ = 0;
};

} // namespace nbody
