// Which method finds the forces, and how many bodies it can move.
#pragma once

#include "simulation.hpp"

#include <baton/app/sample.hpp>

namespace nbody {

class MethodChoice {
public:
    /// Declares its parameters.
    MethodChoice(baton::Setup& setup, bool writes_output);

    const bool& repeatable() const { return repeatable_; }
    /// The default of --bodies. On a GPU that may use the tree, this times it.
    int default_count() const;
    /// The options for this many bodies. It may give a notice.
    SimulationOptions choose(Index count, bool from_file) const;

private:
    /// Whether `auto` must give the results that all pairs always gave.
    bool keeps_results() const;
    SimulationOptions options_for(Method method) const;

    baton::Setup& setup_;
    bool writes_output_;
    const std::string &method_, &accuracy_, &precision_;
    const bool& repeatable_;
};

} // namespace nbody
