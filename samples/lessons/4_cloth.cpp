// Lesson 4. Draws take the simulation's own buffers: name a member, and nothing needs converting.
#include "4_cloth.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {
namespace {

struct Cloth {
    Setup& setup;
    const float& wind = setup.parameter("wind", 0.7f, {0, 3});
    const bool& wireframe = setup.toggle("wireframe", false);
    Buffer<Knot> knots{setup.device(), {cloth_width, cloth_height}},
        next{setup.device(), knots.extent()};
    Buffer<IVec3> triangles{setup.device(), {2 * (cloth_width - 1), cloth_height - 1}};
    Buffer<Vec3> rail{setup.queue(), std::vector<Vec3>{{-1.15f, 0.78f, 0}, {1.15f, 0.78f, 0}}};
    Buffer<Vec3> thread{setup.device(), 2};
    // Which knot is held. Kernels set and read it, so the host never waits.
    Buffer<Uint64> held{setup.device(), 1};

    void operator()(Frame& frame) {
        const Mouse& mouse = frame.mouse();
        const Vec3 hand = frame.point_under_mouse(), eye = frame.rays().eye;
        if (!mouse.left || mouse.pressed.left) frame.queue().zero(held);
        if (mouse.pressed.left)
            frame.launch(pick_knot, knots.size(), knots, eye, normalize(hand - eye), held);

        const Vec3 gust = wind * Vec3{0.4f, 0, sinf(0.7f * frame.time()) + 0.4f};
        // Stiff springs need short steps.
        for (int step = 0; step < 24 && frame.advancing(); ++step) {
            frame.launch(step_cloth, knots.extent(), knots, next, gust, 1.0f / (60 * 24), held,
                         hand, thread);
            std::swap(knots, next);
        }
        frame.draw_mesh({knots, &Knot::position}, triangles,
                        {.colours = {{knots, &Knot::colour}}, .wireframe = wireframe});
        frame.draw_lines(rail, {.width = 7, .colours = {0.8f, 0.68f, 0.42f}});
        if (mouse.left && frame.advancing())
            frame.draw_lines(thread, {.width = 2, .colours = {1, 1, 1}});
    }
};

} // namespace

const Sample cloth{
    "cloth", "Lesson 4: a mesh, lines, and dragging with the mouse", [](Setup& setup) {
        Cloth lesson{setup};
        setup.queue().launch(weave, lesson.knots.extent(), lesson.knots, lesson.triangles);
        setup.camera = {.distance = 2.9f, .yaw = 0.4f, .pitch = 0.1f, .turns = false};
        setup.mouse_help[0] = {"Drag", "Pull the cloth"};
        return lesson;
    }};

} // namespace lessons
