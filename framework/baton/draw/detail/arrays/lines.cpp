// Lines and arrows. A kernel projects them, and GL widens and antialiases them.
#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton_shaders.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

using namespace detail;

/// `project(colours, camera, out)` launches the kernel. `head` is in pixels.
template <class Project>
void draw_projected(ArrayDraw& draw, const DrawColours& colours, const Viewpoint& viewpoint,
                    Index count, float width, float head, const Project& project) {
    if (!(width > 0 && width <= 1000))
        throw draw.refusal(
            fmt::format("its width must be above 0 and at most 1000 pixels, not {}", width));
    if (count == 0) return;
    const Vec2 size(draw.viewport());
    const LineCamera camera{viewpoint.view, viewpoint.projection, size,
                            1 + 2 * (width + head + 2) / size};
    auto& lines = draw.storage(draw.scratch.lines, count, "lines");
    draw.compute([&](auto& out) { project(colours.prepare(), camera, out); }, write(lines));

    const gl::Program& program = draw.program(shaders::lines_vert, shaders::lines_frag);
    colours.set_uniforms(program);
    program.set("radius", width / 2);
    program.set("head", head);
    // Depth comes first, and only from the middles: a soft edge must not hide the lines behind it.
    const LaterDrawsWin depth_rule;
    for (const bool depth_only : {true, false}) {
        program.set("depth_only", depth_only);
        draw.painter.draw(program, {.label = draw.label,
                                    .primitive = Primitive::triangle_strip,
                                    .count = 4,
                                    .instances = count,
                                    .storage = {&lines},
                                    .blend = draw.blend(),
                                    .depth_write = depth_only});
    }
    colours.draw_legend();
}

} // namespace

void Painter::draw_lines(Queue& queue, const StridedView& positions, const Viewpoint& viewpoint,
                         const LineStyle& style) {
    ArrayDraw draw{*this, &queue, style.label};
    const Index vertices = draw.add_input(positions, "positions", 2, 4),
                row = positions.extent.width;
    Index count = vertices / 2;
    if (style.edges)
        count = draw.add_indices(*style.edges, "edges", 2);
    else if (style.joined)
        count = vertices == 0 ? 0 : vertices / row * (row - 1);
    else if (vertices % 2 != 0)
        throw draw.refusal(
            fmt::format("its {} positions are not pairs; for a polyline, set `joined`", vertices),
            Errc::size_mismatch);
    const DrawColours colours{draw, style.colours};
    const bool per_vertex = colours.is_per_vertex(vertices, count, "lines");
    draw_projected(draw, colours, viewpoint, count, style.width, 0,
                   [&](const ElementColours& tints, const LineCamera& camera, auto& out) {
                       const LineSet lines{draw.list(positions),
                                           style.edges ? draw.list(*style.edges)
                                                       : StridedElements{},
                                           style.joined ? row - 1 : 0, per_vertex};
                       queue.launch(project_lines, count, lines, tints, camera, out);
                   });
}

void Painter::draw_arrows(Queue& queue, const StridedView& origins, const StridedView& vectors,
                          const Viewpoint& viewpoint, const ArrowStyle& style) {
    ArrayDraw draw{*this, &queue, style.label};
    const Index count = draw.add_input(origins, "origins", 2, 4);
    draw.require_count("vectors", draw.add_input(vectors, "vectors", 2, 4), count, "origins");
    const DrawColours colours{draw, style.colours};
    colours.require_count(count, "arrows");
    draw_projected(draw, colours, viewpoint, count, style.width, 3 * style.width + 4,
                   [&](const ElementColours& tints, const LineCamera& camera, auto& out) {
                       queue.launch(project_arrows, count, draw.list(origins), draw.list(vectors),
                                    style.scale, tints, camera, out);
                   });
}

} // namespace baton
