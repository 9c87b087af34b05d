// Checks of the tuned kernels against their twins. Each throws `wrong_result`.
#pragma once

#include <nbody/simulation.hpp>
#include <particles/spheres/spheres.hpp>

#include <baton/algorithms/filters/chain.hpp>
#include <baton/compute/image.hpp>
#include <baton/draw/splats.hpp>
#include <baton/io/splats.hpp>

namespace baton::tools {

/// Gradients, hard edges and noise. If translucent, every pixel has an alpha of its own.
std::vector<Rgba8> make_picture(const Extent& extent, bool translucent);
void check_filter(Queue& queue, const Filter& filter, const Buffer<Rgba8>& picture);

/// After a step. The twin is a sum over all pairs in double precision.
void check_forces(nbody::Simulation& simulation, const nbody::SimulationOptions& options,
                  nbody::Bodies bodies, double softening_length);

void check_spheres(const Device& device, particles::SphereOptions options);

struct SplatPictures {
    SplatPictures(const Device& device, const SplatScene& scene, IVec2 size)
        : queue(device), stored(queue, scene), renderer(device), colour(device, size),
          depth(device, size) {}

    void draw(const SplatCamera& camera) {
        renderer.render(queue, stored, camera.viewpoint(), {colour, depth});
    }

    Queue queue;
    Splats stored;
    SplatRenderer renderer;
    Image<Rgba16f> colour;
    Image<float> depth;
};

/// Eight, on a circle about the origin.
std::vector<SplatCamera> cameras_at(float distance);
/// Draws the scene on the CPU, compares that with the last of `pictures`, and gives its time.
double check_splats(SplatPictures& pictures, const SplatScene& scene, const SplatCamera& camera);

} // namespace baton::tools
