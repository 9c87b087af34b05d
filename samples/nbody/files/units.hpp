// Which gravitational constant a file's bodies need.
#pragma once

#include <nbody/bodies.hpp>

#include <optional>

namespace nbody {

struct ChoiceOfG {
    double value = 1;
    /// Empty if there is nothing to say.
    std::string notice;
};

/// The G under which the bodies would be in equilibrium: twice the kinetic energy over the
/// potential energy for G = 1, which a sample estimates. Nothing if fewer than two places have
/// mass.
std::optional<double> virial_g(const Bodies& bodies);

/// For Tipsy and tables: always 1, with a notice if that would let the bodies fly apart.
ChoiceOfG g_without_units(const Bodies& bodies);

/// The `recorded` G; else that of whichever usual units fit the cosmology, or failing that the
/// speeds.
ChoiceOfG g_of_snapshot(const Bodies& bodies, std::optional<double> recorded);

} // namespace nbody
