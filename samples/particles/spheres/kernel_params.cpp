#include "kernel_params.hpp"

#include <particles/checks.hpp>

#include <baton/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace particles {
namespace {

using namespace baton;

constexpr float lattice_radius = 1.0f / 64;
/// Below this, a float is too coarse for an overlap.
constexpr float min_radius = 1e-4f;
/// The benchmark's step is a little too long for twelve contacts: wherever a pile crystallises, it
/// jitters for ever. Other scenes scale the step, and each contact's effect, by this factor.
constexpr float stability_factor = 0.75f;

/// The side of the smallest cubic lattice that holds `count`.
Index cube_side(Index count) {
    auto side = Index(std::cbrt(double(count)));
    while (side * side * side < count) ++side;
    return side;
}

} // namespace

float choose_radius(const SphereOptions& options) {
    if (options.radius) {
        check_range("radius", *options.radius, min_radius, 1);
        return *options.radius;
    }
    if (options.scene == SphereScene::lattice)
        return std::min(lattice_radius, 1 / float(cube_side(options.count)));
    // Stacked, they fill half of the box.
    return 1 / float(std::max<Index>(12, cube_side(2 * options.count)));
}

Placement make_placement(const SphereOptions& options) {
    const float radius = choose_radius(options);
    const Index count = options.count, across = Index(1.000001 / radius);
    if (count > across * across * across)
        throw Error{Errc::bad_usage, fmt::format("place {} spheres", count), "",
                    fmt::format("the box holds at most {} of radius {:g}; so many need a radius of "
                                "1/{} or less",
                                across * across * across, radius, cube_side(count))};

    Placement placement{
        .seed = options.seed, .radius = radius, .jitter = 0.01f, .count = Uint32(count)};
    const Index depth = std::min(across, cube_side(2 * count));
    switch (options.scene) {
    case SphereScene::lattice:
        placement.per_row = Uint32(cube_side(count));
        placement.per_layer = placement.per_row * placement.per_row;
        break;
    case SphereScene::dam:
        placement.per_row = Uint32(std::min(across, divide_up(count * 10, depth * depth * 9)));
        placement.per_layer = placement.per_row * Uint32(depth);
        placement.jitter = 0.08f; // Perfectly straight columns would never topple.
        break;
    case SphereScene::pour:
        const float nozzle = 0.33f * float(depth) / Placement::spiral_pitch;
        placement.per_layer = std::max(1u, Uint32(nozzle * nozzle));
        placement.jitter = 0.04f;
    }
    return placement;
}

Grid make_grid(Index count, float radius) {
    // The margin keeps rounding from putting touching spheres two cells apart.
    const double width = 2.0 * radius + 2e-6;
    const auto across = Index(std::ceil(2 / width)), padded = across + 2;
    Grid grid{.steps_per_unit = float(Grid::steps_per_cell / width),
              .last_step = float(across * Grid::steps_per_cell - 1)};

    const Index max_entries = std::max(4 * count, std::clamp<Index>(32 * count, 1 << 12, 1 << 19));
    if (padded * padded * padded <= max_entries) {
        grid.stride_z = Uint32(padded);
        grid.stride_y = Uint32(padded * padded);
        grid.mask = ~0u;
        grid.entries = Uint32(padded * padded * padded + 1);
    } else {
        // Multiples of these two fractions spread evenly, and the nine rows around a cell never
        // overlap in the table.
        const Index table = std::bit_floor(max_entries);
        grid.stride_z = Uint32(double(table) * 0.7548776662) | 1;
        grid.stride_y = Uint32(double(table) * 0.5698402910) | 1;
        grid.mask = Uint32(table - 1);
        grid.entries = Uint32(table + padded);
    }
    return grid;
}

float step_fraction(SphereScene scene, Index count, float radius, const Physics& physics) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const double gravity = length(DVec3(physics.gravity));
    check_range("gravity", gravity, 0, 1e6);
    check_range("time step", physics.time_step, 1e-6, 1e6);
    check_range("spring", physics.spring, 0, unbounded);
    check_range("damping", physics.damping, 0, unbounded);
    check_range("shear", physics.shear, 0, unbounded);
    check_range("bounce", physics.bounce, 0, 1);
    check_range("ball radius", physics.ball.radius, 0, unbounded);
    check_range("substeps", physics.substeps, 0, 1000);
    if (scene == SphereScene::lattice) return std::min(1.0f, radius / lattice_radius);
    if (gravity == 0) return stability_factor;

    // A shorter step with a proportionally stiffer spring is equally stable, and the overlap falls
    // with the square of the step. This assumes the default spring, so that a softer one still
    // looks softer.
    const double layers = 0.85 * double(count) * radius * radius;
    const double overlap = 0.375 * layers * gravity * physics.time_step / Physics{}.spring;
    const double for_pile = std::sqrt(0.16 * radius / overlap);
    // A sphere that has fallen the height of the box must not move more than its radius in a step.
    const double for_fall = radius / (2 * std::sqrt(gravity) * physics.time_step);
    return stability_factor * float(std::min({1.0, for_pile, for_fall}));
}

StepParams make_step_params(SphereScene scene, Index count, float radius, const Physics& physics) {
    const float fraction = step_fraction(scene, count, radius, physics),
                dt = physics.time_step * fraction;
    const Ball ball = physics.ball.radius > 0 ? physics.ball : Ball{};
    const bool unscaled = scene == SphereScene::lattice;
    const float contact_scale = unscaled ? 1 : stability_factor,
                no_limit = std::numeric_limits<float>::max();
    const Vec3 down = physics.gravity / (length(physics.gravity) + 1e-20f);
    return {.radius = radius,
            .dt = dt,
            .spring = physics.spring * contact_scale * contact_scale / fraction,
            .damping = physics.damping * contact_scale,
            .shear = physics.shear * contact_scale,
            // The quantum is a millionth or two of a radius per step.
            .rounding_bias = std::ldexp(1.5f, std::ilogb(radius / dt) + 4),
            .gravity_impulse = physics.gravity * dt,
            // Without a limit, the spheres compressed ahead of a fast ball would blow up.
            .max_speed = unscaled ? no_limit : 2 * radius / dt,
            .wall = physics.walls ? 1 - radius : no_limit,
            .bounce = physics.bounce,
            // With a bounce, spheres pressed against a wall would keep a speed but never move.
            .bounce_at_rest = unscaled ? physics.bounce : 0,
            // Without friction, a deep pile would slosh for minutes.
            .floor_friction = down * (unscaled ? 0 : std::min(physics.shear, 1.0f)),
            .ball_centre = ball.centre,
            .ball_velocity = ball.velocity,
            .ball_radius = ball.radius};
}

} // namespace particles
