// Lesson 5. A frame splits into views. A field says where it was drawn, so that lines can lie on it
// and the pointer can find its cell.
#include "5_flow.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {
namespace {

struct Flow {
    Setup& setup;
    const int rows =
        setup.parameter("rows", setup.gpu_or_cpu(240, 80), {48, 1024}, {.restarts = true});
    const Extent cells{3 * rows, rows};
    Buffer<float> fluid{setup.device(), {3 * rows, rows, 9}}, next{setup.device(), fluid.extent()};
    Buffer<Vec2> velocities{setup.device(), cells}, lines{setup.device(), {7 * rows / 2, 24}};
    Buffer<float> speeds{setup.device(), cells}, curls{setup.device(), cells};
    Vec2 post = float(rows) * Vec2{0.45f, 0.5f};
    bool starts = true;

    void operator()(Frame& frame) {
        for (int step = 0; starts || (step < rows / 6 && frame.advancing()); ++step) {
            frame.launch(step_flow, cells, fluid, next, velocities, post,
                         std::exchange(starts, false));
            std::swap(fluid, next);
        }
        frame.launch(measure_flow, cells, velocities, speeds, curls);
        frame.launch(trace_streamline, lines.extent().height, velocities, lines);

        std::vector<FrameView> views = frame.split(1, 2);
        const GridPlacement upper = views[0].draw_field(speeds, {.colours = ColourMap::viridis,
                                                                 .range = ValueRange{0, 1.8},
                                                                 .smooth = true,
                                                                 .title = "Speed",
                                                                 .unit = "inflow"});
        views[0].on(upper).draw_lines(lines, {.colours = {1, 1, 1, 0.7f}, .joined = true});
        views[1].draw_field(curls, {.colours = ColourMap::balance,
                                    .range = ValueRange{-4, 4},
                                    .smooth = true,
                                    .title = "Vorticity",
                                    .interactive = true});

        if (const Mouse& mouse = views[0].mouse(); mouse.left && upper.cell_at(mouse.position))
            post = upper.to_cells(mouse.position);
    }
};

} // namespace

const Sample flow{"flow", "Lesson 5: a field with streamlines, in two views", [](Setup& setup) {
                      setup.mouse_help = {{"Drag above", "Move the post"}, {"Wheel below", "Zoom"}};
                      return Flow{setup};
                  }};

} // namespace lessons
