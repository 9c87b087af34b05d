#include "survey.hpp"

#include <baton/core/text.hpp>
#include <baton/kernel/maths.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace nbody {
namespace {

double quantile(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Does not overflow in any units.
double size_of(DVec3 v) {
    return std::hypot(v.x, v.y, v.z);
}

double two_digits(double value) {
    return baton::parse_number<double>(fmt::format("{:.2g}", value)).value_or(value);
}

} // namespace

Survey::Survey(const Bodies& bodies) {
    const std::vector<Body>& all = bodies.all;
    const auto dark = Index(std::ranges::count(all, Kind::dark, &Body::kind));
    hides_dark_matter = 20 * (all.size() - dark) >= all.size();
    const auto of_bright = [&](auto measure) {
        std::vector<double> values;
        for (const Body& body : all)
            if (body.kind != Kind::dark || !hides_dark_matter) values.push_back(measure(body));
        return values;
    };

    const double mass = total_mass(bodies);
    const Body& heaviest = *std::ranges::max_element(all, {}, &Body::mass);
    const bool has_sun = heaviest.mass > 0.9 * mass;
    for (int axis = 0; axis < 3; ++axis) {
        const auto places = of_bright([&](const Body& body) { return body.position[axis]; });
        centre[axis] = has_sun ? heaviest.position[axis]
                               : quantile(places, 0.2) / 2 + quantile(places, 0.8) / 2;
    }
    auto distances = of_bright([&](const Body& body) { return size_of(body.position - centre); });
    std::erase(distances, 0.0);
    if (distances.empty()) distances = {1};
    radius = quantile(distances, 0.5);
    outer_radius = quantile(distances, distances.size() < 100 ? 1 : 0.9);
    speed =
        std::max(quantile(of_bright([](const Body& body) { return size_of(body.velocity); }), 0.5),
                 std::sqrt(mass / (4 * radius)));
    if (!(speed > 0)) speed = 1;

    DVec3 spin{};
    double turning = 0;
    for (const Body& body : all) {
        if (body.kind == Kind::dark && hides_dark_matter) continue;
        const DVec3 turn = cross((body.position - centre) / radius, body.velocity / speed);
        if (!(size_of(turn) > 0) || !is_finite(turn)) continue;
        spin += turn / size_of(turn);
        turning += 1;
    }
    spin_axis = size_of(spin) > 0.2 * turning ? spin / size_of(spin) : DVec3{0, 0, 1};

    if (has_sun) {
        // Planets: exact gravity, and some 300 steps to the closest orbit.
        const double closest = std::ranges::min(distances);
        softening = 0;
        dt = two_digits(closest * std::sqrt(closest / mass) / 50);
    } else {
        // A cloud: soften over part of the space between bodies, and take steps shorter than that.
        softening = two_digits(0.7 * radius / std::cbrt(std::max(double(all.size()), 1000.0)));
        dt = two_digits(0.1 * softening / speed);
    }
}

} // namespace nbody
