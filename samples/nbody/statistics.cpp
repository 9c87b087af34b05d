#include "statistics.hpp"

#include <baton/core/text.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace nbody {
namespace {

/// A length that cannot overflow, whatever the units.
double safe_length(DVec3 v) {
    return std::hypot(v.x, v.y, v.z);
}

double round_to_two_digits(double value) {
    return baton::parse_number<double>(fmt::format("{:.2g}", value)).value_or(value);
}

} // namespace

double quantile(std::vector<double> values, double fraction) {
    if (values.empty()) return 0;
    const auto nth = values.begin() + std::llround(fraction * double(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

Statistics::Statistics(const Bodies& bodies, Method method) {
    const std::vector<Body>& all = bodies.all;
    const auto dark = Index(std::ranges::count(all, Kind::dark, &Body::kind));
    hides_dark_matter = 20 * (all.size() - dark) >= all.size();
    // Odd, so as not to fall in step with a lattice.
    const Index stride = method == Method::tree ? all.size() >> 18 | 1 : 1;
    const auto for_visible = [&](auto measure) {
        std::vector<double> values;
        for (Index i = 0; i < all.size(); i += stride)
            if (all[i].kind != Kind::dark || !hides_dark_matter) values.push_back(measure(all[i]));
        return values;
    };

    // The centre is a dominant body, if there is one, or else the middle of the bulk.
    const double mass = total_mass(bodies);
    const Body& heaviest = *std::ranges::max_element(all, {}, &Body::mass);
    const bool has_sun = heaviest.mass > 0.9 * mass;
    for (int axis = 0; axis < 3; ++axis) {
        const auto coordinates = for_visible([&](const Body& body) { return body.position[axis]; });
        centre[axis] = has_sun ? heaviest.position[axis]
                               : quantile(coordinates, 0.2) / 2 + quantile(coordinates, 0.8) / 2;
    }
    auto distances =
        for_visible([&](const Body& body) { return safe_length(body.position - centre); });
    std::erase(distances, 0.0);
    if (distances.empty()) distances = {1};
    radius = quantile(distances, 0.5);
    outer_radius = quantile(distances, distances.size() < 100 ? 1 : 0.9);
    speed = std::max(
        quantile(for_visible([](const Body& body) { return safe_length(body.velocity); }), 0.5),
        std::sqrt(bodies.g * mass / (4 * radius)));
    if (!(speed > 0)) speed = 1;

    // The spin axis is the mean direction of the bodies' angular momenta.
    DVec3 spin{};
    double orbiting = 0;
    for (Index i = 0; i < all.size(); i += stride) {
        const Body& body = all[i];
        if (body.kind == Kind::dark && hides_dark_matter) continue;
        const DVec3 momentum = cross((body.position - centre) / radius, body.velocity / speed);
        if (!(safe_length(momentum) > 0) || !is_finite(momentum)) continue;
        spin += momentum / safe_length(momentum);
        orbiting += 1;
    }
    spin_axis = safe_length(spin) > 0.2 * orbiting ? spin / safe_length(spin) : DVec3{0, 0, 1};

    if (has_sun) {
        // Planets: exact gravity, and about 300 steps for the innermost orbit.
        double closest = std::ranges::min(distances);
        for (Index i = 0; stride > 1 && i < all.size(); ++i) // The sample may lack it.
            if (const double distance = safe_length(all[i].position - centre); distance > 0)
                closest = std::min(closest, distance);
        softening = 0;
        dt = round_to_two_digits(closest * std::sqrt(closest / (bodies.g * mass)) / 50);
    } else {
        // A cloud: soften over part of the space between bodies, and take steps shorter than that.
        // With less softening than that of 262,144 bodies, a scene would be slow to watch and its
        // discs would break into clumps.
        const bool is_tree_scene = method == Method::tree && !bodies.looks.empty();
        const double count =
            std::clamp(double(all.size()), 1000.0, is_tree_scene ? 262144 : HUGE_VAL);
        softening = round_to_two_digits(0.7 * radius / std::cbrt(count));
        dt = round_to_two_digits(0.1 * softening / speed);
    }
}

} // namespace nbody
