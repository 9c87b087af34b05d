#include "twins.hpp"

#include "wrong_result.hpp"

#include <nbody/reference.hpp>
#include <nbody/tree_panel.hpp>

#include <baton/core/system.hpp>
#include <baton/kernel/random.hpp>

#include <fmt/core.h>

namespace baton::tools {

std::vector<Rgba8> make_picture(const Extent& extent, bool translucent) {
    std::vector<Rgba8> pixels(extent.count());
    for (Index i = 0; i < pixels.size(); ++i) {
        const Index x = i % extent.width, y = i / extent.width;
        const Vec3 shade{float(x) / float(extent.width), float(y) / float(extent.height),
                         float((x / 97 + y / 61) % 2)};
        Random random{1, i};
        const Vec3 noise{random.uniform(), random.uniform(), random.uniform()};
        pixels[i] = Rgba8(Vec4{mix(shade, noise, 0.25f), translucent ? random.uniform() : 1});
    }
    return pixels;
}

void check_filter(Queue& queue, const Filter& filter, const Buffer<Rgba8>& picture) {
    const auto filtered = [&](bool element_kernels) {
        Buffer<Rgba8> result{queue.device(), picture.extent()};
        queue.zero(result);
        FilterChain chain{queue.device(), {filter}, {.element_kernels = element_kernels}};
        chain.apply(queue, picture, result);
        return queue.download(result);
    };
    const std::vector<Rgba8> tuned = filtered(false), twin = filtered(true);
    const int tolerance = filter.kind() == FilterKind::median ? 0 : 1;
    for (Index i = 0; i < tuned.size(); ++i)
        for (int c = 0; c < 4; ++c)
            if (std::abs(tuned[i][c].bits - twin[i][c].bits) > tolerance)
                throw wrong_result(fmt::format("pixel {} differs from the element kernel's", i));
}

void check_forces(nbody::Simulation& simulation, const nbody::SimulationOptions& options,
                  nbody::Bodies bodies, double softening_length) {
    if (nbody::Tree* const tree = simulation.tree()) {
        const nbody::ForceError error{tree->measure_errors(2048)};
        const bool is_fine = options.accuracy == nbody::Accuracy::fine;
        if (error.median <= (is_fine ? 1.3e-4 : 7.5e-4) &&
            error.percentile_99 <= (is_fine ? 5e-4 : 3e-3))
            return;
        throw wrong_result(fmt::format("the median error is {:.1e}, and the 99th percentile {:.1e}",
                                       error.median, error.percentile_99));
    }
    simulation.read_back(bodies);
    const double error =
        nbody::force_error(bodies, softening_length, simulation.accelerations(), 64);
    if (!(error < (options.precision == nbody::Precision::single ? 1e-5 : 1e-12)))
        throw wrong_result(fmt::format("forces are off by {:.1e} of their size", error));
}

// The run is short, because two runs that differ in one last bit diverge in the end.
void check_spheres(const Device& device, particles::SphereOptions options) {
    Queue queue{device};
    const auto after_steps = [&](bool element_kernels) {
        options.element_kernels = element_kernels;
        particles::Spheres spheres{queue, options};
        spheres.step({}, 30);
        return std::pair{spheres.kinetic_energy(), spheres.mean_overlap()};
    };
    const auto [energy, overlap] = after_steps(false);
    const auto [twin_energy, twin_overlap] = after_steps(true);
    if (!(std::abs(energy / twin_energy - 1) < 0.01 && std::abs(overlap / twin_overlap - 1) < 0.01))
        throw wrong_result("the tuned kernel's energy or overlap differs from its twin's");
}

std::vector<SplatCamera> cameras_at(float distance) {
    std::vector<SplatCamera> cameras;
    for (int i = 0; i < 8; ++i) {
        const Mat3 turn =
            rotation(Vec3{0, 1, 0}, pi / 4 * float(i)) * rotation(Vec3{1, 0, 0}, pi - 0.25f);
        cameras.push_back({"", {1920, 1080}, -distance * turn[2], turn, Vec2(1536)});
    }
    return cameras;
}

double check_splats(SplatPictures& pictures, const SplatScene& scene, const SplatCamera& camera) {
    SplatPictures twin{Device{{.backend = Backend::cpu}}, scene, camera.size};
    const double start = now_us();
    twin.draw(camera);
    const double twin_us = now_us() - start;
    const std::vector<Rgba16f> made = pictures.queue.download(pictures.colour),
                               expected = twin.queue.download(twin.colour);
    double squares = 0, light = 0;
    for (Index i = 0; i < made.size(); ++i) {
        const Vec3 wanted = Vec4(expected[i]).xyz(), error = Vec4(made[i]).xyz() - wanted;
        squares += dot(error, error) / 3, light += wanted.x;
    }
    if (!(light > 0.01 * double(made.size()))) throw wrong_result("the picture is nearly blank");
    if (const double decibels = -10 * std::log10(squares / double(made.size())); !(decibels >= 50))
        throw wrong_result(
            fmt::format("it agrees with the element kernels to {:.1f} dB", decibels));
    return twin_us;
}

} // namespace baton::tools
