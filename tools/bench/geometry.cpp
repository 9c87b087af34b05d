// Meshes, lines and solid points from device memory.
#include "benchmark.hpp"
#include "offscreen_loop.hpp"

#include <algorithm>

namespace baton::tools {
namespace {

constexpr int sheet_columns = 1024;

/// A wavy grid over the middle half of the picture's width and height.
std::vector<Vec3> sheet_vertices(int rows) {
    std::vector<Vec3> vertices;
    for (int y = 0; y <= rows; ++y)
        for (int x = 0; x <= sheet_columns; ++x) {
            const Vec2 at = Vec2{float(x) / sheet_columns, float(y) / float(rows)} - 0.5f;
            vertices.emplace_back(at, 0.05f * sinf(20 * at.x) * cosf(20 * at.y));
        }
    return vertices;
}

/// Times `draw`, and checks that it covers the middle of the picture, and little else.
double time_sheet(OffscreenLoop& loop, const std::function<void()>& draw) {
    loop.look.background = {};
    loop.painter.set_scene(loop.canvas.scene().id());
    const double us = loop.time_frames(10, draw);
    const auto scene = loop.pixels<Rgba16f>(loop.canvas.scene());
    const auto lit = std::ranges::count_if(scene, [](Rgba16f pixel) { return pixel.z > 0; });
    if (std::abs(double(lit) / double(scene.size()) - 0.25) > 0.01)
        throw wrong_result("the sheet does not cover a quarter of the picture");
    return us;
}

/// GL's own draw of the same primitives, unlit, from buffers that it holds already.
double time_bare(OffscreenLoop& loop, Primitive primitive, const std::vector<Vec3>& vertices,
                 const std::vector<Uint32>& indices) {
    SharedBuffer<Vec3> positions{loop.interop, vertices.size()};
    SharedBuffer<Uint32> order{loop.interop, indices.size()};
    with_mapped(loop.queue, write(positions), write(order), [&](auto& to, auto& order_to) {
        loop.queue.copy(vertices, to);
        loop.queue.copy(indices, order_to);
    });
    const gl::Program& program = loop.painter.program(
        {"bare.vert", "#version 450 core\nin vec3 p; void main() { gl_Position = vec4(p, 1); }"},
        {"bare.frag", "#version 450 core\nout vec4 colour; void main() { colour = vec4(1); }"});
    return time_sheet(loop, [&] {
        loop.painter.draw(program,
                          {.primitive = primitive, .attributes = {positions}, .indices = &order});
    });
}

/// The indices of each cell of a sheet, as offsets from its first corner.
std::vector<Uint32> sheet_indices(int rows, std::initializer_list<IVec2> corners) {
    std::vector<Uint32> indices;
    for (int cell = 0; cell < rows * sheet_columns; ++cell)
        for (const IVec2 corner : corners)
            indices.push_back((cell / sheet_columns + corner.y) * (sheet_columns + 1) +
                              cell % sheet_columns + corner.x);
    return indices;
}

Measurement measure_mesh(const Device& device) {
    OffscreenLoop loop{device};
    const auto vertices = sheet_vertices(512);
    const auto indices = sheet_indices(512, {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}});
    const Buffer<Vec3> positions{loop.queue, vertices};
    const Buffer<Uint32> triangles{loop.queue, indices};
    return beside(
        time_sheet(loop, [&] { loop.painter.draw_mesh(loop.queue, positions, triangles, {}); }),
        "unlit GL_TRIANGLES",
        [&] { return time_bare(loop, Primitive::triangles, vertices, indices); });
}

Measurement measure_lines(const Device& device) {
    OffscreenLoop loop{device};
    const auto vertices = sheet_vertices(1024);
    const auto indices = sheet_indices(1024, {{0, 0}, {1, 1}});
    const Buffer<Vec3> positions{loop.queue, vertices};
    const Buffer<Uint32> edges{loop.queue, indices};
    return beside(
        time_sheet(loop,
                   [&] { loop.painter.draw_lines(loop.queue, positions, {}, {.edges = edges}); }),
        "thin GL_LINES", [&] { return time_bare(loop, Primitive::lines, vertices, indices); });
}

Measurement measure_solid_points(const Device& device) {
    OffscreenLoop loop{device};
    std::vector<Vec3> vertices = sheet_vertices(4095);
    vertices.resize(Index{4096} * sheet_columns);
    const Buffer<Vec3> positions{loop.queue, vertices};
    PointStyle style{.size = 1,
                     .colours = {StridedView{positions}.component(2), {.legend = false}},
                     .in_pixels = true};
    const auto draw = [&] { loop.painter.draw_points(loop.queue, positions, {}, style); };
    for (int i = 0; i < frames_to_choose; ++i) loop.frame(draw);
    const double us = time_sheet(loop, draw);
    style.in_kernels = false;
    return beside(us, "points by GL", [&] { return time_sheet(loop, draw); });
}

} // namespace

void add_geometry_benchmarks(std::vector<Benchmark>& all) {
    all.push_back({"draw/mesh/1048576", Backend::cuda, measure_mesh});
    all.push_back({"draw/lines/1048576", Backend::cuda, measure_lines});
    all.push_back({"draw/solid-points/4194304", Backend::cuda, measure_solid_points});
}

} // namespace baton::tools
