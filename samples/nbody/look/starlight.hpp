// Draws millions of bodies as the light of galaxies. See starlight.cuh.
#pragma once

#include <nbody/look/starlight.cuh>

#include <baton/app.hpp>

namespace nbody {

class Starlight {
public:
    /// `stars` and `clouds` count the bodies that shine, and those that are dust or gas.
    Starlight(const baton::Interop& interop, Index stars, Index clouds);

    void draw(baton::Frame& frame, const baton::Buffer<Vec4>& positions,
              const baton::Buffer<Traits>& traits, float brightness, bool by_speed);

private:
    /// A map, ever smaller copies of it, and each of those smoothed.
    struct Pyramid {
        Pyramid(const baton::Device& device, IVec2 size);
        /// Fills `smooth`, down to the level `finest`.
        void smooth_to(baton::Queue& queue, Index finest, float enough);

        std::vector<baton::Buffer<Vec4>> levels, smooth;
    };
    struct Maps {
        Pyramid glow, dust;
        baton::Buffer<Vec4> points;
    };

    float stars_, clouds_;
    std::optional<Maps> maps_;
    baton::SharedImage<baton::Rgba16f> picture_;
};

} // namespace nbody
