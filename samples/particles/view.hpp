// The interface between the sample and its two kinds of scene, and their shared parameters.
#pragma once

#include "csv_writer.hpp"

#include <baton/app.hpp>
#include <baton/app/raster_figures.hpp>
#include <baton/draw.hpp>

#include <memory>

namespace particles {

/// The parameters that every scene has.
struct CommonOptions {
    const std::string& scene;
    baton::Index count;
    const std::string& raster;
    const bool& repeatable;
    const float &tilt, &tilt_forward;
    bool writes_output;

    baton::Raster wanted_raster() const;
    /// Rotates a vector by the tilt of gravity.
    baton::Vec3 tilted(baton::Vec3 vector) const;
};

/// A simulation, its controls and its drawing.
class View {
public:
    virtual ~View() = default;
    virtual void frame(baton::Frame& frame) = 0;
    virtual void report(baton::Json& results) = 0;
    virtual void write(CsvWriter& csv) = 0;
};

// Each declares its parameters whatever the scene, so that flags survive a change of scene. It then
// returns null unless `chosen`.
std::unique_ptr<View> make_sphere_view(baton::Setup& setup, const CommonOptions& common,
                                       bool chosen);
std::unique_ptr<View> make_effect_view(baton::Setup& setup, const CommonOptions& common,
                                       bool chosen);

/// Throws `bad_usage`, with the limit, unless memory holds the particles and their output.
/// Call it before any allocation, so that a refusal is quick and its limit is the final one.
void check_memory(baton::Setup& setup, const CommonOptions& common, baton::Index bytes_each);

} // namespace particles
