// The particles sample: the parameters of every scene, its results and its output.
#include "effects/effects.hpp"
#include "spheres/spheres.hpp"
#include "view.hpp"

#include <samples.hpp>

#include <climits>

namespace particles {
namespace {

using namespace baton;

bool is_effect(const std::string& scene) {
    return scene == "fountain" || scene == "smoke";
}

Index default_count(Setup& setup, const std::string& scene) {
    if (!is_effect(scene)) return Spheres::default_count(setup.device());
    // Smoke is sorted, and its puffs cover many pixels.
    return setup.gpu_or_cpu<Index>(1 << 20, 1 << 15) / (scene == "smoke" ? 4 : 1);
}

/// The names of the parameters that were declared after the first `count`.
Words names_after(const Setup& setup, Index count) {
    Words names;
    for (Index i = count; i < setup.all().size(); ++i) names.push_back(setup.all()[i].name);
    return names;
}

CommonOptions declare_common_options(Setup& setup, bool writes_output) {
    const std::string& scene = setup.choice(
        "scene", "dam", {"dam", "pour", "lattice", "fountain", "smoke"}, {.restarts = true});
    const int count =
        setup.parameter("particles", int(default_count(setup, scene)), {1, INT_MAX},
                        {.help = "How many spheres, or the most sparks or puffs that live at once",
                         .restarts = true,
                         .slider = Range{1, setup.gpu_or_cpu(16777216.0, 262144.0)}});
    return {
        scene,
        Index(count),
        setup.choice("raster", "auto", raster_names(),
                     {.help = "What places the pixels; auto measures both"}),
        setup.toggle("repeatable", false,
                     {.help = "Never choose the raster by its speed", .shown = false}),
        setup.parameter("tilt", 0.0f, {-180, 180},
                        {.help = "Degrees that gravity leans toward +x", .slider = Range{-90, 90}}),
        setup.parameter("tilt-forward", 0.0f, {-180, 180},
                        {.help = "The same toward +z", .slider = Range{-90, 90}}),
        writes_output};
}

class Run {
public:
    explicit Run(Setup& setup)
        : output_(setup.output_file("output", "Save x,y,z,vx,vy,vz at the end, as CSV")) {
        const CommonOptions common = declare_common_options(setup, !output_.empty());
        for (const bool effects : {false, true}) {
            const bool chosen = effects == is_effect(common.scene);
            const Index declared = setup.all().size();
            auto view = (effects ? make_effect_view : make_sphere_view)(setup, common, chosen);
            if (chosen)
                view_ = std::move(view);
            else
                setup.set_aside(names_after(setup, declared), "the scene is " + common.scene);
        }
    }

    void operator()(Frame& frame) { view_->frame(frame); }

    void finish(Json& results) {
        view_->report(results);
        if (output_.empty()) return;
        CsvWriter csv{output_};
        view_->write(csv);
        csv.commit();
    }

private:
    const std::string& output_;
    std::unique_ptr<View> view_;
};

} // namespace

const Sample sample{"particles", "Millions of spheres, sparks and puffs, and how to draw them",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace particles
