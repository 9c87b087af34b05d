// Copy this folder to begin. It has a window, a camera, sliders, timings and flags: try --help.
#include "knot.cuh"

#include <baton/app.hpp>

using namespace baton;

FrameFunction set_up(Setup& setup) {
    // Each is a flag, a slider and a setting.
    const int& loops = setup.parameter("loops", 5, {1, 12});
    const float& thickness = setup.parameter("thickness", 0.08f, {0, 0.3f});
    auto points = setup.shared_buffer<Vec4>({6000, 14}, {.access = Access::write});
    setup.camera.pitch = 0.95f;
    setup.look.bloom = 0.2f;

    return [&loops, &thickness, points = std::move(points)](Frame& frame) mutable {
        frame.compute(write(points), [&](auto& out) { // Mapped for this scope only.
            frame.launch(tie, out.extent(), out, loops, thickness, frame.time());
        });
        frame.draw_points(points);
    };
}

int main(int argc, char** argv) {
    return run({"knot", "A kernel ties a rope, and GL draws it", set_up}, argc, argv);
}
