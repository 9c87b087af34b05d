// What the two kinds of scene have in common, as the sample runs them.
#pragma once

#include "table.hpp"

#include <baton/app.hpp>
#include <baton/app/raster_figures.hpp>
#include <baton/draw.hpp>

#include <memory>

namespace particles {

/// The parameters that every scene has.
struct Choices {
    const std::string& scene;
    baton::Index count;
    const std::string& raster;
    const bool& repeatable;
    const float &tilt, &tilt_forward;
    bool writes_output;

    baton::Raster wanted_raster() const;
    /// Turns a vector as gravity is turned.
    baton::Vec3 tilted(baton::Vec3 vector) const;
};

/// A simulation, its controls and its drawing.
class View {
public:
    virtual ~View() = default;
    virtual void frame(baton::Frame& frame) = 0;
    virtual void report(baton::Json& results) = 0;
    virtual void write(Table& table) = 0;
};

// Each declares its parameters whatever the scene, so that flags outlast a change of scene. If the
// scene is of the other kind, it then gives null.
std::unique_ptr<View> view_spheres(baton::Setup& setup, const Choices& choices, bool chosen);
std::unique_ptr<View> view_effects(baton::Setup& setup, const Choices& choices, bool chosen);

/// Throws `bad_usage`, with the limit, unless memory holds them at `bytes_each`, and their output.
/// It comes before any allocation, so that a refusal is quick and its limit is the final one.
void check_room(baton::Setup& setup, const Choices& choices, baton::Index bytes_each);

} // namespace particles
