#include "reference.hpp"

#include <baton/kernel/extent.hpp>
#include <baton/kernel/maths.hpp>

namespace nbody {
namespace {

double softened_distance(const Body& a, const Body& b, double softening) {
    return std::hypot(length(b.position - a.position), softening);
}

DVec3 exact_acceleration(const Bodies& bodies, const Body& body, double softening) {
    DVec3 sum{};
    for (const Body& other : bodies.all) {
        if (&other == &body) continue;
        const double r = softened_distance(body, other, softening);
        sum += (other.position - body.position) * (other.mass / (r * r * r));
    }
    return sum * bodies.g;
}

} // namespace

std::vector<float> body_errors(const Bodies& bodies, double softening,
                               const std::vector<DVec3>& accelerations, Index max_samples) {
    std::vector<float> errors;
    for (Index i = 0; i < bodies.all.size();
         i += baton::divide_up(bodies.all.size(), max_samples) | 1) {
        const DVec3 exact = exact_acceleration(bodies, bodies.all[i], softening);
        errors.push_back(accelerations.at(i) == exact
                             ? 0
                             : float(length(accelerations[i] - exact) / length(exact)));
    }
    return errors;
}

double force_error(const Bodies& bodies, double softening, const std::vector<DVec3>& accelerations,
                   Index max_samples) {
    double error2 = 0, size2 = 0;
    for (Index i = 0; i < bodies.all.size();
         i += baton::divide_up(bodies.all.size(), max_samples)) {
        const DVec3 sum = exact_acceleration(bodies, bodies.all[i], softening);
        error2 += dot(accelerations.at(i) - sum, accelerations[i] - sum);
        size2 += dot(sum, sum);
    }
    return error2 == 0 ? 0 : std::sqrt(error2 / size2);
}

double total_energy(const Bodies& bodies, double softening) {
    double energy = 0;
    for (Index i = 0; i < bodies.all.size(); ++i) {
        const Body& body = bodies.all[i];
        energy += body.mass * dot(body.velocity, body.velocity) / 2;
        for (Index j = 0; j < i; ++j)
            energy -= bodies.g * body.mass * bodies.all[j].mass /
                      softened_distance(body, bodies.all[j], softening);
    }
    return energy;
}

} // namespace nbody
