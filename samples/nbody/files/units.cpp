#include <nbody/files/units.hpp>

#include <nbody/files/gadget/part.hpp>

#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nbody {
namespace {

struct UsualUnits {
    double g;
    double hubble; ///< 100 km/s/Mpc.
    std::string_view name;
};

constexpr UsualUnits kpc_units{43007.1, 0.1, "kpc, km/s and 1e10 solar masses"};
constexpr UsualUnits mpc_units{43.0071, 100, "Mpc, km/s and 1e10 solar masses"};

/// Kinetic over potential energy, past which the units must be wrong.
constexpr double flying_apart = 100;

/// Some 500 bodies that stand for all. Half are drawn by mass and half by number, so that neither a
/// sun nor its planets are missed.
std::vector<Body> weighted_sample(const Bodies& bodies, double total) {
    constexpr double half = 256;
    std::vector<Body> sample;
    double owed = 0.5;
    for (const Body& body : bodies.all) {
        const double chance =
            std::min(1.0, half * (body.mass / total + 1 / double(bodies.all.size())));
        owed += chance;
        if (owed < 1) continue;
        owed -= 1;
        sample.push_back({.position = body.position, .mass = body.mass / chance});
    }
    return sample;
}

/// The mean density of a cosmological box, over what its Omega0 calls for in these units.
double density_ratio(const Bodies& bodies, const UsualUnits& units) {
    const double critical = 3 * units.hubble * units.hubble / (8 * std::numbers::pi * units.g);
    return total_mass(bodies) / std::pow(attribute_of(bodies, "BoxSize"), 3) /
           (attribute_of(bodies, "Omega0") * critical);
}

ChoiceOfG chosen_g(double g, std::string_view reason) {
    return {g, fmt::format("{}, so G = {:g} is used; --g sets another", reason, g)};
}

ChoiceOfG fitting_g(const UsualUnits& units, std::string_view evidence) {
    return chosen_g(units.g, fmt::format("{} units of {}", evidence, units.name));
}

ChoiceOfG g_that_is_too_weak(double needed) {
    const bool in_kpc = needed > kpc_units.g / 4 && needed < kpc_units.g * 4;
    return {1, fmt::format("with G = 1 the kinetic energy is about {:.2g} times the potential "
                           "energy, so the bodies will fly apart; try --g {}",
                           needed / 2,
                           in_kpc ? fmt::format("{}, for {}", kpc_units.g, kpc_units.name)
                                  : fmt::format("{:.2g}, or the G of their units", needed))};
}

} // namespace

std::optional<double> virial_g(const Bodies& bodies) {
    const double total = total_mass(bodies);
    if (total == 0) return std::nullopt;
    DVec3 drift{};
    for (const Body& body : bodies.all) drift += body.velocity * (body.mass / total);
    double twice_kinetic = 0, potential = 0;
    for (const Body& body : bodies.all)
        twice_kinetic += body.mass * dot(body.velocity - drift, body.velocity - drift);
    const std::vector<Body> sample = weighted_sample(bodies, total);
    for (Index i = 0; i < sample.size(); ++i)
        for (Index j = 0; j < i; ++j)
            if (const double distance = length(sample[i].position - sample[j].position);
                distance > 0)
                potential += sample[i].mass * sample[j].mass / distance;
    const double g = twice_kinetic / potential;
    return std::isfinite(g) ? std::optional{g} : std::nullopt;
}

ChoiceOfG g_without_units(const Bodies& bodies) {
    // A fast fly-by of two bodies is no mistake.
    if (std::ranges::count_if(bodies.all, [](const Body& body) { return body.mass > 0; }) < 3)
        return {};
    const double needed = virial_g(bodies).value_or(0);
    return needed > 2 * flying_apart ? g_that_is_too_weak(needed) : ChoiceOfG{};
}

ChoiceOfG g_of_snapshot(const Bodies& bodies, std::optional<double> recorded) {
    if (recorded == 1) return {};
    if (recorded) return chosen_g(*recorded, "it records its units or its G");
    if (is_comoving(bodies)) {
        // The two ratios are a billion apart. A region cut from its box has less mass, never more.
        constexpr double slack = 3;
        if (const double ratio = density_ratio(bodies, kpc_units); ratio > 0 && ratio < slack)
            return fitting_g(kpc_units, "its density fits");
        if (const double ratio = density_ratio(bodies, mpc_units);
            ratio > 1 / slack && ratio < slack)
            return fitting_g(mpc_units, "its density fits");
    }
    const double needed = virial_g(bodies).value_or(0);
    if (needed < 0.05)
        return {1, fmt::format("its speeds do not show its units, so G = 1 is used; --g sets "
                               "another, such as {} for {}",
                               kpc_units.g, kpc_units.name)};
    // The limits lie about midway between the three values, by ratio.
    if (needed < 10) return chosen_g(1, "its speeds fit N-body units");
    if (needed < 1000) return fitting_g(mpc_units, "its speeds fit");
    if (needed < 2 * flying_apart * kpc_units.g) return fitting_g(kpc_units, "its speeds fit");
    return g_that_is_too_weak(needed);
}

} // namespace nbody
