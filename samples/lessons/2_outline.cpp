// Lesson 2. Data can go the other way too: GL draws a mesh, and a kernel reads its colour and
// depth. Move the pointer to compare the two pictures.
#include "2_outline.cuh"
#include "lessons.hpp"

#include <baton/app.hpp>

namespace lessons {
namespace {

struct Outline {
    Setup& setup;
    const float& pen = setup.parameter("pen", 2.0f, {1, 6}, {.help = "In pixels"});
    // A plain Buffer is for kernels alone. Baton's draws can read one all the same.
    Buffer<Vec3> vertices{setup.device(), {320, 32}};
    Buffer<IVec3> triangles{setup.device(), 2 * vertices.size()};
    SharedImage<Rgba16f> colours{setup.interop(), {1, 1}}, print{setup.interop(), {1, 1}};
    SharedImage<float> depths{setup.interop(), {1, 1}};

    void operator()(Frame& frame) {
        frame.camera().yaw += 0.25f * frame.delta();
        frame.draw_mesh(vertices, triangles, {.colours = {0.95f, 0.4f, 0.25f}});

        // CUDA cannot share a depth buffer, so GL copies both into images that it can.
        frame.painter().resolve({frame.canvas().scene().id()}, {&colours, &depths});

        // Map all three in one call: each call costs a switch between GL and CUDA.
        print.resize(frame.size());
        const float divide =
            frame.mouse().hovering ? frame.mouse().position.x : float(frame.size().x) / 2;
        frame.compute(
            read(colours), read(depths), write(print), [&](auto& colour, auto& depth, auto& out) {
                frame.launch(print_picture, out.extent(), colour, depth, out, divide, pen);
            });
        frame.draw_image(print);
    }
};

} // namespace

const Sample outline{"outline", "Lesson 2: GL draws, and a kernel reads the result",
                     [](Setup& setup) {
                         Outline lesson{setup};
                         setup.queue().launch(build_knot, lesson.vertices.extent(), lesson.vertices,
                                              lesson.triangles);
                         setup.camera = {.target = {0, -0.08f, 0}, .yaw = 0, .pitch = 0.1f};
                         return lesson;
                     }};

} // namespace lessons
