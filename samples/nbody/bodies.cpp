#include "bodies.hpp"

namespace nbody {

double total_mass(const Bodies& bodies) {
    double sum = 0;
    for (const Body& body : bodies.all) sum += body.mass;
    return sum;
}

} // namespace nbody
