// What the overlay and the report say of the tree.
#pragma once

#include "tree/tree.hpp"

#include <baton/app.hpp>

namespace nbody {

/// Of a sample of bodies' relative errors.
struct ForceError {
    explicit ForceError(const std::vector<float>& errors);

    double median = 0, percentile_99 = 0;
};

class TreePanel {
public:
    /// Declares its parameter.
    TreePanel(baton::Setup& setup, Method method);

    /// Draws the cells, if they are wanted.
    void draw(baton::Frame& frame, Simulation& simulation) const;
    /// Call it within `Frame::ui`. Only then are errors measured.
    void show(baton::Frame& frame, Simulation& simulation);

private:
    const bool& shows_cells_;
    std::vector<float> errors_;         ///< The latest.
    std::int64_t next_measurement_ = 0; ///< A frame's number.
};

} // namespace nbody
