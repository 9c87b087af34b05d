// The particle renderers.
#include "benchmark.hpp"
#include "offscreen_loop.hpp"

#include <particles/spheres/spheres.hpp>

#include <baton/app.hpp>
#include <baton/draw.hpp>

#include <fmt/core.h>

namespace baton::tools {
namespace {

/// The draw call alone, from buffers that GL holds already.
double time_bare_points(OffscreenLoop& loop, const Buffer<Vec4>& positions,
                        const Buffer<Vec4>& colours) {
    SharedBuffer<Vec4> places{loop.interop, positions.size()}, tints{loop.interop, colours.size()};
    with_mapped(loop.queue, write(places), write(tints), [&](auto& to, auto& tints_to) {
        loop.queue.copy(positions, to);
        loop.queue.copy(colours, tints_to);
    });
    const gl::Program& program = loop.painter.program({"points.vert", R"(#version 450 core
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 tint;
out vec3 light;
void main() { gl_Position = vec4(place, 1); gl_PointSize = 1; light = tint.rgb * tint.a; })"},
                                                      {"points.frag", R"(#version 450 core
in vec3 light;
out vec4 colour;
void main() { colour = vec4(light, 0); })"});
    const gl::DrawTarget target = loop.canvas.scene().bind();
    const auto draw = [&] {
        loop.painter.draw(
            program, {.attributes = {places, tints}, .blend = gl::Blend::add, .depth_test = false});
        gl::Fence{loop.headless.context()}.wait();
    };
    return time_runs(draw, {.least_runs = 5}).median_us;
}

Measurement measure_points(const Device& device, Index count) {
    OffscreenLoop loop{device};
    loop.look.background = {};
    std::vector<Vec4> positions(count), colours(count);
    std::vector<Vec3> expected(Index(frame_size.x) * frame_size.y);
    Random random{1};
    for (Index i = 0; i < count; ++i) {
        const IVec2 pixel{int(random.bits() % frame_size.x), int(random.bits() % frame_size.y)};
        const Vec2 within{random.uniform(0.01f, 0.99f), random.uniform(0.01f, 0.99f)};
        positions[i] = {{2 * (Vec2(pixel) + within) / Vec2(frame_size) - 1, 0}, 0.5f};
        colours[i] = {random.uniform(), random.uniform(), random.uniform(), 0.1f};
        expected[Index(pixel.y) * frame_size.x + pixel.x] += colours[i].xyz() * colours[i].w;
    }
    const Buffer<Vec4> on_device{loop.queue, positions}, tints{loop.queue, colours};

    SpriteRenderer renderer{loop.interop};
    const auto draw = [&] {
        renderer.draw(loop.queue, {on_device, tints}, {}, {.in_pixels = true, .depth_test = false});
    };
    for (int i = 0; i < frames_to_choose; ++i) loop.frame(draw);
    const double us = loop.time_frames(20, draw);
    const auto scene = loop.pixels<Rgba16f>(loop.canvas.scene());
    for (Index i = 0; i < scene.size(); ++i)
        // GL rounds each sum to a half float.
        if (!(length(Vec4(scene[i]).xyz() - expected[i]) < 0.001f + 0.02f * length(expected[i])))
            throw wrong_result(fmt::format("pixel {} lacks the light of its points", i));
    return beside(us, "bare GL_POINTS, the call alone",
                  [&] { return time_bare_points(loop, on_device, tints); });
}

Measurement measure_spheres(const Device& device, Index count) {
    OffscreenLoop loop{device};
    loop.look.smooth_edges = true;
    const Camera camera{.target = {0, -0.3f, 0}, .distance = 4.5f, .yaw = 0.5f, .pitch = 0.4f};
    const Viewpoint viewpoint{camera.view(), camera.projection(frame_size)};
    particles::Spheres spheres{loop.queue, {.count = count, .radius = 1.0f / 128}};
    SphereStyle style{.radius = spheres.radius(),
                      .palette = {{0.01f, 0.1f, 0.5f}, {0.03f, 0.5f, 0.95f}},
                      .floor = FloorStyle{}};
    SphereRenderer renderer{loop.interop};
    const auto draw = [&] { renderer.draw(loop.queue, {spheres.positions()}, viewpoint, style); };
    const auto step_and_draw = [&] {
        spheres.step({});
        draw();
    };

    // Lets the block of spheres start to collapse, so that the timing is not of a tidy block.
    for (int i = 0; i < 120; ++i) spheres.advance({});
    for (int i = 0; i < frames_to_choose; ++i) loop.frame(step_and_draw);
    const double us = loop.time_frames(20, step_and_draw);
    const auto picture = loop.pixels<Rgba8>(loop.canvas.picture());

    style.raster = renderer.choice().path() == Raster::gl ? Raster::compute : Raster::gl;
    loop.frame(draw);
    const auto other = loop.pixels<Rgba8>(loop.canvas.picture());
    Index coloured = 0, different = 0;
    for (Index i = 0; i < picture.size(); ++i) {
        const Vec4 pixel(picture[i]);
        coloured += std::abs(pixel.x - pixel.z) > 0.15f;
        different += length(pixel - Vec4(other[i])) > 4.0f / 255;
    }
    if (coloured < picture.size() / 20) throw wrong_result("the picture has no pile in it");
    if (different > picture.size() / 200)
        throw wrong_result(fmt::format("the two paths differ in {} pixels", different));
    if (!std::isfinite(spheres.kinetic_energy())) throw wrong_result("the motion is not finite");

    style.raster = Raster::gl;
    return beside(us, "spheres by GL", [&] { return loop.time_frames(2, step_and_draw); });
}

} // namespace

void add_draw_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](std::string_view kind, Index count, auto measure) {
        all.push_back({fmt::format("draw/{}/{}", kind, count), Backend::cuda,
                       [=](const Device& device) { return measure(device, count); }});
    };
    add("points", 16777216, measure_points);
    add("particles", 1048576, measure_spheres);
}

} // namespace baton::tools
