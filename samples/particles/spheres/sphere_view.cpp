// The scenes of colliding spheres: their parameters, their look and their results.
#include "ball_driver.hpp"

#include <particles/view.hpp>

#include <particles_shaders.hpp>

#include <fmt/core.h>

namespace particles {
namespace {

using namespace baton;

struct SphereControls {
    Setup& setup;
    bool is_lattice;

    const float& radius =
        setup.parameter("radius", 0.0f, {0, 1},
                        {.help = "Of a sphere, in a box from -1 to 1; 0 fits it to their number",
                         .restarts = true,
                         .slider = Range{0, 0.1}});
    const float& gravity = number("gravity", -Physics{}.gravity.y, 0.001, "Downward");
    const float& time_step = setup.parameter(
        "time-step", Physics{}.time_step, {1e-5, 1e6},
        {.help = "The longest step; a deep pile takes shorter ones", .slider = Range{0.05, 1}});
    const int& substeps = setup.parameter(
        "substeps", 0, {0, 1000}, {.help = "Steps to a frame; 0 chooses", .slider = Range{0, 64}});
    const float& spring = number("spring", Physics{}.spring, 1, "Push for each unit of overlap");
    const float& damping =
        number("damping", Physics{}.damping, 0.1, "Share of relative velocity lost in a contact");
    const float& shear = number("shear", Physics{}.shear, 0.15, "The same, of its tangential part");
    const float& bounce = setup.parameter("bounce", Physics{}.bounce, {0, 1},
                                          {.help = "Share of speed kept at a wall"});
    const float& ball =
        setup.parameter("ball", is_lattice ? 0.0f : 0.24f, {0, 0.9},
                        {.help = "The radius of the ball that the mouse drags; 0 for none",
                         .slider = Range{0, 0.5}});
    const float& stir = setup.parameter(
        "stir", 1.0f, {0, 3},
        {.help = "How fast the ball wanders by itself; without a window, 0 unless given"});

    const float& number(const char* name, float initial, double slider, const char* help) {
        return setup.parameter(name, initial, {0, 1e30},
                               {.help = help, .slider = Range{0, slider}});
    }
};

SphereOptions options_for(const Setup& setup, const CommonOptions& common, float radius) {
    return {.scene = common.scene == "lattice" ? SphereScene::lattice
                     : common.scene == "pour"  ? SphereScene::pour
                                               : SphereScene::dam,
            .count = common.count,
            .radius = radius > 0 ? std::optional{radius} : std::nullopt,
            .seed = setup.seed()};
}

float settled_depth(const Spheres& spheres) {
    constexpr float packing = 0.7f, floor_area = 4;
    const float volume = float(spheres.count()) * 4 / 3 * pi * powf(spheres.radius(), 3);
    return volume / (packing * floor_area);
}

class SphereView final : public View {
public:
    SphereView(Setup& setup, const CommonOptions& common, const SphereControls& controls)
        : common_(common), controls_(controls),
          spheres_(setup.queue(), options_for(setup, common, controls.radius)),
          ball_(spheres_.radius()), renderer_(setup.interop()),
          edges_(setup.program(shaders::box_vert, shaders::box_frag)) {
        setup.camera = {.target = {0, -0.3f, 0}, .distance = 4.5f, .yaw = 0.5f, .pitch = 0.4f};
        setup.look.background = {0.003f, 0.004f, 0.008f};
        setup.look.smooth_edges = !setup.interop().context().is_software();
        style_.radius = spheres_.radius();
        style_.lighting.to_sun = {0.68f, 0.66f, 0.27f};
        style_.floor = FloorStyle{.colour = {0.05f, 0.062f, 0.09f},
                                  .background = setup.look.background,
                                  .radius = 4.5f,
                                  .is_backdrop = true};
        style_.palette = {{0.01f, 0.04f, 0.36f},  {0.01f, 0.2f, 0.62f},  {0.02f, 0.52f, 0.56f},
                          {0.85f, 0.78f, 0.55f},  {0.95f, 0.42f, 0.03f}, {0.8f, 0.1f, 0.015f},
                          {0.42f, 0.015f, 0.025f}};
    }

    void frame(Frame& frame) override {
        Physics physics = current_physics();
        // Without a window the ball does not wander by default, so that the pile comes to rest.
        const bool stirs = frame.has_window() || controls_.setup.is_given("stir");
        physics.ball = ball_.move(frame, {.radius = controls_.ball,
                                          .stir = stirs ? controls_.stir : 0,
                                          .depth = settled_depth(spheres_),
                                          .time = spheres_.frame_time(physics)});
        if (frame.advancing()) spheres_.advance(physics);

        style_.raster = common_.wanted_raster();
        style_.ball = {ball_.centre(), controls_.ball,
                       ball_.is_picked() ? Vec3{1, 0.8f, 0.35f} : Vec3{0.55f, 0.56f, 0.6f}};
        renderer_.draw(frame.queue(), {.places = spheres_.positions(), .count = spheres_.count()},
                       frame.viewpoint(), style_);
        frame.draw(edges_, {.label = "draw box",
                            .primitive = Primitive::lines,
                            .count = 24,
                            .blend = gl::Blend::add});
        frame.ui([&] {
            ui::heading("Simulation");
            ui::figure("Spheres", fmt::format("{}", spheres_.count()));
            ui::figure("Radius", fmt::format("{:.3g}", spheres_.radius()));
            ui::figure("Steps to a frame", fmt::format("{}", spheres_.substeps(physics)));
            ui::raster_figures(renderer_.choice());
            if (controls_.ball > 0) ui::note("Drag the ball, or drag elsewhere to turn.");
        });
    }

    void report(Json& results) override {
        results.set("particles", spheres_.count());
        results.set("radius", double(spheres_.radius()));
        results.set("kinetic_energy", spheres_.kinetic_energy());
        results.set("mean_overlap", spheres_.mean_overlap());
        results.set("substeps", spheres_.substeps(current_physics()));
        results.set("raster", to_string(renderer_.choice().path()));
    }

    void write(CsvWriter& csv) override {
        for (const Sphere& sphere : spheres_.download()) csv.add(sphere.position, sphere.velocity);
    }

private:
    Physics current_physics() const {
        return {.gravity = common_.tilted({0, -controls_.gravity, 0}),
                .time_step = controls_.time_step,
                .spring = controls_.spring,
                .damping = controls_.damping,
                .shear = controls_.shear,
                .bounce = controls_.bounce,
                .substeps = controls_.substeps};
    }

    CommonOptions common_;
    SphereControls controls_;
    Spheres spheres_;
    BallDriver ball_;
    SphereRenderer renderer_;
    SphereStyle style_;
    gl::Program edges_;
};

} // namespace

std::unique_ptr<View> make_sphere_view(Setup& setup, const CommonOptions& common, bool chosen) {
    const SphereControls controls{setup, common.scene == "lattice"};
    if (!chosen) return nullptr;
    check_memory(setup, common,
                 Spheres::bytes_each + SphereRenderer::bytes_per_particle(common.wanted_raster()));
    return std::make_unique<SphereView>(setup, common, controls);
}

} // namespace particles
