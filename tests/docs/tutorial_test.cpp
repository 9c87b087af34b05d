// The sample of docs/guide/tutorial.md.
#include "swirl.cuh"

#include <support/backends.hpp>
#include <support/program.hpp>

#include <baton/app.hpp>

namespace baton::test {
namespace {

constexpr Source glow_vert{"glow.vert", R"(#version 450 core
layout(location = 0) in vec3 place;
uniform mat4 view, projection;
uniform vec2 viewport;
uniform float share;
out vec3 light;
void main() {
    gl_Position = projection * view * vec4(place, 1);
    gl_PointSize = 1;
    light = 0.05 * share * viewport.y * viewport.y * exp(1.8 * place - vec3(0.4, 1, 0));
})"};
constexpr Source glow_frag{"glow.frag", R"(#version 450 core
in vec3 light;
out vec4 colour;
void main() { colour = vec4(light, 1); })"};

FrameFunction set_up(Setup& setup) {
    const float& drag = setup.parameter("drag", 0.19f, {0.05f, 0.4f});
    const int count = setup.parameter("points", setup.gpu_or_cpu(1'000'000, 60'000),
                                      {1, 20'000'000}, {.restarts = true});
    auto points = setup.shared_buffer<Vec3>(count, "points");
    with_mapped(setup.queue(), write(points), [&](auto& out) {
        setup.queue().launch(scatter, out.size(), out, Vec3{}, 1, setup.seed());
    });
    auto glow = setup.program(glow_vert, glow_frag);
    glow.set("share", 1.0f / float(count));
    setup.camera.distance = 2.6f;
    setup.look.bloom = 0.2f;

    return [&drag, points = std::move(points), glow = std::move(glow)](Frame& frame) mutable {
        frame.compute(read_write(points), [&](auto& cloud) {
            if (!frame.mouse().clicks.empty())
                frame.launch(scatter, cloud.size(), cloud, frame.point_under_mouse(), 0.05f,
                             frame.number());
            frame.launch(carry, cloud.size(), cloud, drag, frame.delta());
        });
        frame.draw(glow, {.label = "glow",
                          .attributes = {points},
                          .blend = gl::Blend::add,
                          .depth_test = false});
    };
}

const Sample swirl{"swirl", "A cloud of points falls onto a strange attractor", set_up};

using Tutorial = OnEachBackend;
BATON_ON_EACH_BACKEND(Tutorial);

TEST_P(Tutorial, DrawsItsCloud) {
    const Scratch folder;
    run_gallery({&swirl, 1}, 0, "swirl",
                {"--headless", "--device", std::string{to_string(GetParam())}, "--size", "96x96",
                 "--points", "20000", "--frames", "2", "--screenshot", folder / "swirl.png"});
    EXPECT_GT(lit_share(read_picture(folder / "swirl.png")), 0.05);
}

// The push is at most 1 along each axis, so beyond 1 / (5 drag) the drag wins.
TEST_P(Tutorial, DragBoundsTheCloud) {
    Buffer<Vec3> points{device(), 200};
    queue().launch(scatter, points.size(), points, Vec3{2, 2, 2}, 1, 7);
    for (int step = 0; step < 300; ++step)
        queue().launch(carry, points.size(), points, 0.4f, 0.02f);
    for (const Vec3 point : queue().download(points))
        for (int axis = 0; axis < 3; ++axis) EXPECT_LE(std::abs(point[axis]), 0.501f);
}

} // namespace
} // namespace baton::test
