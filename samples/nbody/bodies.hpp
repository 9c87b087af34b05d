// Bodies on the host, as scenes make them and files hold them.
#pragma once

#include <nbody/look/role.hpp>

#include <baton/kernel/vector.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace nbody {

using baton::DVec3;
using baton::Index;

/// The Tipsy format's three species, in its order. Bodies from a text table are stars.
enum class Kind : baton::Uint8 { gas, dark, star };

struct Body {
    DVec3 position{}, velocity{};
    double mass = 0;
    Kind kind = Kind::star;
};

struct Bodies {
    std::vector<Body> all;
    double time = 0;
    /// From a Tipsy file, the bits of each record's fields after the velocity; else empty.
    std::vector<std::array<baton::Uint32, 5>> tipsy_fields;
    std::vector<Looks> looks; ///< From a scene; else empty.
    /// The gravitational constant in the bodies' units.
    double g = 1;
    /// From a Gadget snapshot, each body's type and, if it has one, its ID; else empty.
    std::vector<baton::Uint8> gadget_types;
    std::vector<baton::Uint64> ids;
    /// From a Gadget snapshot, its box, cosmology and units, by their names in an HDF5 header.
    std::map<std::string, double> gadget_attributes;
};

double total_mass(const Bodies& bodies);

} // namespace nbody
