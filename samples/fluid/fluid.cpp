// The fluid sample: its parameters, and the float texture through which it is shown.
#include "shade.cuh"
#include "simulation.hpp"
#include "stirrer.hpp"

#include <samples.hpp>

namespace fluid {
namespace {

using namespace baton;

Simulation make_simulation(Setup& setup) {
    const int side = setup.parameter("grid", setup.gpu_or_cpu(1024, 128), {16, 4096},
                                     {.help = "Cells of velocity along each side",
                                      .restarts = true,
                                      .slider = Range{16, setup.gpu_or_cpu(2048.0, 512.0)}});
    const int detail =
        setup.parameter("detail", setup.gpu_or_cpu(2, 3), {1, 4},
                        {.help = "Cells of dye along each cell of velocity", .restarts = true});
    return {setup.queue(), side, detail};
}

class Run {
public:
    explicit Run(Setup& setup)
        : viscosity_(setup.parameter(
              "viscosity", 15.0f, {0, 10000},
              {.help = "In millionths of the square's area a second", .slider = Range{0, 500}})),
          swirl_(setup.parameter("swirl", 1.0f, {0, 5},
                                 {.help = "Vorticity confinement, which keeps eddies turning"})),
          drag_(setup.parameter("drag", 0.3f, {0, 5}, {.help = "How fast motion dies away"})),
          fade_(setup.parameter("fade", 0.12f, {0, 5}, {.help = "How fast dye dies away"})),
          brush_(setup.parameter("brush", 2.5f, {0.5, 10},
                                 {.help = "Its radius, in hundredths of the square's side"})),
          relief_(setup.parameter("relief", 1.0f, {0, 4}, {.help = "0 shows the dye flat"})),
          stirs_(setup.toggle("stir", true, {.help = "Stir while the mouse does not"})),
          queue_(setup.queue()), simulation_(make_simulation(setup)), stirrer_(setup.seed()),
          picture_(
              setup.shared_image<Rgba16f>({1, 1}, {.label = "picture", .access = Access::write})) {
        setup.look.bloom = 0.06f;
        setup.look.uses_depth = false;
        setup.mouse_help = {{"Drag", "Stir, and pour dye"}, {"Right drag", "Only stir"}};
    }

    void operator()(Frame& frame) {
        if (frame.advancing() && frame.delta() > 0) {
            // Any step is stable, but a long one is blurred: a slow machine gets slow motion.
            const float seconds = min(frame.delta(), 1.0f / 20);
            simulation_.step(
                queue_, seconds,
                {.viscosity = 1e-6f * viscosity_,
                 .drag = drag_,
                 .confinement = 0.006f * swirl_,
                 .fade = fade_},
                stirrer_.stir(frame.mouse(), frame.size(), seconds, brush_ / 100, stirs_));
        }
        show(frame);
    }

    void finish(Json& results) {
        results.set("grid", simulation_.velocity().extent().width);
        results.set("kinetic_energy", simulation_.kinetic_energy(queue_));
    }

private:
    void show(Frame& frame) {
        // No finer than the dye or the screen; GL's filter does the rest.
        const Vec2 visible = visible_fraction(frame.size());
        const auto across =
            float(min(int(simulation_.dye().extent().width), max(frame.size().x, frame.size().y)));
        const Extent extent{Index(max(std::round(visible.x * across), 1)),
                            Index(max(std::round(visible.y * across), 1))};
        if (picture_.extent() != extent) picture_.resize(extent);

        frame.compute(write(picture_), [&](auto& out) {
            frame.launch(shade_dye, extent, filtered(simulation_.dye(), wrapping), visible,
                         1 / across, relief_, out);
        });
        frame.draw_image(picture_);
    }

    const float &viscosity_, &swirl_, &drag_, &fade_, &brush_, &relief_;
    const bool& stirs_;
    Queue& queue_;
    Simulation simulation_;
    Stirrer stirrer_;
    SharedImage<Rgba16f> picture_;
};

} // namespace

const Sample sample{"fluid", "Dye in a fluid that you stir, kept incompressible by an FFT",
                    [](Setup& setup) { return Run{setup}; }};

} // namespace fluid
