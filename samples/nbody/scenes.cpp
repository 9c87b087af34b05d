#include "scenes.hpp"

#include "look/clouds.hpp"

#include <baton/core/error.hpp>
#include <baton/core/names.hpp>
#include <baton/kernel/extent.hpp>
#include <baton/kernel/matrix.hpp>
#include <baton/kernel/random.hpp>

#include <atomic>
#include <future>
#include <numbers>
#include <thread>

namespace nbody {
namespace {

using baton::Random;
using std::numbers::pi;

DVec3 direction(Random& random) {
    return DVec3(random.direction());
}

DVec3 normal_vector(Random& random) {
    return {random.normal(), random.normal(), random.normal()};
}

void add_body(Bodies& bodies, const Body& body, double youth, Role role = Role::star) {
    bodies.all.push_back(body);
    bodies.looks.push_back({float(youth), role});
}

/// A ball with density proportional to (1 + r^2/a^2)^(-5/2).
struct Plummer {
    double mass, a;

    double mass_within(double r) const { return mass * std::pow(r * r / (r * r + a * a), 1.5); }
    /// Leaves out the farthest few in a thousand, which would never be seen.
    double sample_radius(Random& random) const {
        return a / std::sqrt(std::pow(random.uniform(1e-6f, 0.995f), -2.0 / 3) - 1);
    }
};

/// In equilibrium, and in standard units: total energy -1/4.
Bodies plummer_sphere(Index count, Random& random) {
    const Plummer ball{1, 3 * pi / 16};
    Bodies bodies;
    for (Index i = 0; i < count; ++i) {
        const double r = ball.sample_radius(random);
        // Rejection-sample q, the speed over the escape speed. Its density is q^2 (1 - q^2)^(7/2),
        // which is at most 0.1.
        double q = 0;
        do q = random.uniform();
        while (0.1 * random.uniform() > q * q * std::pow(1 - q * q, 3.5));
        const double escape = std::sqrt(2 / std::hypot(r, ball.a));
        // Drawn first, as compilers evaluate arguments in different orders.
        const float tint = random.uniform();
        add_body(bodies, {r * direction(random), q * escape * direction(random), 1 / double(count)},
                 baton::smoothstep(0.1f, 1.3f, float(r)) * (0.4 + 0.6 * tint));
    }
    return bodies;
}

Bodies cold_collapse(Index count, Random& random) {
    Bodies bodies;
    for (Index i = 0; i < count; ++i) {
        const double r = std::cbrt(random.uniform());
        add_body(bodies, {r * direction(random), {}, 1 / double(count)}, r * r * r);
    }
    return bodies;
}

/// An exponential disc with two arms, a bulge and a dark halo. Its mass is 1.
class Galaxy {
public:
    static Bodies make(Index count, Random& random) {
        const Index in_halo = count / 5, in_bulge = count / 8, in_disc = count - in_halo - in_bulge;
        Bodies bodies;
        for (Index i = 0; i < in_disc; ++i)
            add_to_disc(bodies, disc_mass / double(in_disc), random);
        for (Index i = 0; i < in_bulge; ++i) {
            // Drawn first, as compilers evaluate arguments in different orders.
            const float tint = random.uniform();
            add_body(bodies, in_ball(bulge, in_bulge, Kind::star, random), 0.1 * tint);
        }
        for (Index i = 0; i < in_halo; ++i)
            add_body(bodies, in_ball(halo, in_halo, Kind::dark, random), 0);
        const double mass = total_mass(bodies); // Less than 1 if a part got no bodies.
        for (Body& body : bodies.all) body.mass /= mass;
        return bodies;
    }

private:
    static constexpr Plummer bulge{0.08, 0.11}, halo{0.78, 0.9};
    static constexpr double disc_mass = 0.14, disc_scale = 0.34;

    static double orbital_speed2(double r) {
        const double x = r / disc_scale;
        const double disc = disc_mass * (1 - (1 + x) * std::exp(-x));
        return (bulge.mass_within(r) + halo.mass_within(r) + disc) / r;
    }

    static void add_to_disc(Bodies& bodies, double mass, Random& random) {
        double r = 0;
        do r = -disc_scale * std::log((1.0 - random.uniform()) * (1.0 - random.uniform()));
        while (r < 0.02 || r > 5 * disc_scale);
        const bool in_arm = r > 0.2 && random.uniform() < 0.55;
        const double arm = (random.uniform() < 0.5 ? 0 : pi) - 2.6 * std::log(r);
        const double angle = in_arm ? arm + 0.27 * random.normal() : 2 * pi * random.uniform();
        const DVec3 out{std::cos(angle), std::sin(angle), 0}, along{-out.y, out.x, 0};
        const double speed = std::sqrt(orbital_speed2(r));
        const float height = random.normal();
        const DVec3 peculiar = normal_vector(random);
        add_body(bodies,
                 {r * out + DVec3{0, 0, 0.018 * height}, speed * (along + 0.06 * peculiar), mass},
                 baton::smoothstep(0.1f, 0.85f, float(r)) * (in_arm ? 1 : 0.75),
                 role_in_disc(float(r), float(angle - arm), float(angle), height, peculiar));
    }

    /// A body of the bulge or halo. Its velocity dispersion comes from the Jeans equation, so that
    /// the ball is in equilibrium in the whole galaxy's gravity.
    static Body in_ball(const Plummer& ball, Index count, Kind kind, Random& random) {
        const double r = ball.sample_radius(random);
        constexpr double log_step = 0.25;
        double dispersion2 = 0, outer = r * std::exp(log_step / 2);
        for (int i = 0; i < 32; ++i, outer *= std::exp(log_step)) {
            const double falloff = (r * r + ball.a * ball.a) / (outer * outer + ball.a * ball.a);
            dispersion2 +=
                falloff * falloff * std::sqrt(falloff) * orbital_speed2(outer) * log_step;
        }
        return {r * direction(random), std::sqrt(dispersion2) * normal_vector(random),
                ball.mass / double(count), kind};
    }
};

/// Two galaxies that spin in the direction of their orbit, which draws out long tidal tails.
Bodies collision(Index count, Random& random) {
    struct Orbit {
        Index count;
        double side, tilt;
        DVec3 tilt_axis;
    };
    Bodies both;
    for (const Orbit& start : {Orbit{count - count / 2, 1, 0.25, {1, 0, 0}},
                               Orbit{count / 2, -1, 0.75, {0.6, 0.8, 0}}}) {
        const Bodies galaxy = Galaxy::make(start.count, random);
        const auto tilt = baton::rotation(start.tilt_axis, start.tilt);
        const double mass = double(start.count) / double(count);
        for (Index i = 0; i < galaxy.all.size(); ++i) {
            const Body& body = galaxy.all[i];
            add_body(both,
                     {tilt * body.position + start.side * DVec3{1.75, 0.3, 0},
                      tilt * body.velocity * std::sqrt(mass) + start.side * DVec3{-0.27, 0.13, 0},
                      body.mass * mass, body.kind},
                     galaxy.looks[i].youth, galaxy.looks[i].role);
        }
    }
    return both;
}

struct Scene {
    std::string_view name;
    Bodies (*make)(Index count, Random& random);
};

constexpr std::array<Scene, 4> scenes{{{"collision", collision},
                                       {"disc", Galaxy::make},
                                       {"plummer", plummer_sphere},
                                       {"collapse", cold_collapse}}};

Bodies make_in_parts(const Scene& scene, Index count, baton::Uint64 seed, Index parts) {
    Bodies whole{.all = std::vector<Body>(count), .looks = std::vector<Looks>(count)};
    std::atomic<Index> next{0};
    const auto work = [&] {
        for (Index i = next++; i < parts; i = next++) {
            const Index first = count * i / parts, size = count * (i + 1) / parts - first;
            Random random{seed, i};
            Bodies part = scene.make(size, random);
            for (Body& body : part.all) body.mass *= double(size) / double(count);
            std::ranges::copy(part.all, &whole.all[first]);
            std::ranges::copy(part.looks, &whole.looks[first]);
        }
    };
    std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1u));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers) worker.get();
    return whole;
}

void move_to_centre_of_mass_frame(Bodies& bodies) {
    DVec3 centre{}, momentum{};
    for (const Body& body : bodies.all) {
        centre += body.mass * body.position;
        momentum += body.mass * body.velocity;
    }
    for (Body& body : bodies.all) {
        body.position -= centre;
        body.velocity -= momentum;
    }
}

} // namespace

std::vector<std::string> scene_names() {
    return baton::names_of(scenes);
}

Bodies make_scene(std::string_view name, Index count, baton::Uint64 seed, Index most_at_once) {
    for (const Scene& scene : scenes) {
        if (scene.name != name) continue;
        Random random{seed};
        Bodies bodies = count <= most_at_once
                            ? scene.make(count, random)
                            : make_in_parts(scene, count, seed, baton::divide_up(count, 1 << 15));
        move_to_centre_of_mass_frame(bodies);
        return bodies;
    }
    throw baton::Error{baton::Errc::bad_argument, "make scene", name, "there is none of that name"};
}

} // namespace nbody
