// Triangle meshes. Kernels check the triangles and work out the normals, and GL lights them.
#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton_shaders.hpp>

namespace baton {

void Painter::draw_mesh(Queue& queue, const StridedView& positions, const StridedView& triangles,
                        const Viewpoint& viewpoint, const MeshStyle& style) {
    using namespace detail;
    ArrayDraw draw{*this, &queue, style.label};
    const Index vertex_count = draw.add_input(positions, "positions", 2, 4);
    const Index count = draw.add_indices(triangles, "triangles", 3);
    if (style.normals)
        draw.require_count("normals", draw.add_input(*style.normals, "normals", 3, 4), vertex_count,
                           "vertices");
    const DrawColours colours{draw, style.colours};
    const bool per_vertex = colours.is_per_vertex(vertex_count, count, "triangles");
    if (count == 0 || vertex_count == 0) return;

    auto& vertices = draw.storage(draw.scratch.vertices, vertex_count, "mesh vertices");
    auto& indices = draw.storage(draw.scratch.indices, 3 * count, "mesh indices");
    const auto gather = [&](auto& vertices_out, auto& indices_out, auto&... faces_out) {
        const ElementColours tints = colours.prepare();
        const StridedElements normals =
            style.normals && !style.flat ? draw.list(*style.normals) : StridedElements{};
        queue.launch(gather_vertices, vertex_count, draw.list(positions), normals,
                     per_vertex ? tints : ElementColours{}, vertices_out);
        queue.launch(gather_triangles, count, draw.list(triangles), vertex_count,
                     !style.normals && !style.flat, vertices_out, indices_out);
        (queue.launch(colour_triangles, count, tints, faces_out), ...);
    };
    auto& faces =
        draw.storage(draw.scratch.face_colours, per_vertex ? 1 : count, "triangle colours");
    if (per_vertex)
        draw.compute(gather, write(vertices), write(indices));
    else
        draw.compute(gather, write(vertices), write(indices), write(faces));

    const bool wireframe = style.wireframe || !style.solid, unshared = wireframe || !per_vertex;
    const gl::Program& program = draw.program(shaders::mesh_vert, shaders::mesh_frag);
    colours.set_uniforms(program);
    program.set("unshared", unshared);
    program.set("colours_faces", !per_vertex);
    program.set("wireframe", wireframe);
    program.set("solid", style.solid);
    program.set("wire_colour", style.wire_colour);
    program.set("perspective", viewpoint.projection[2].w != 0);
    this->draw(program,
               {.label = style.label,
                .primitive = Primitive::triangles,
                .indices = unshared ? nullptr : &indices,
                .count = 3 * count,
                .storage = {&vertices, &indices, &faces}},
               viewpoint);
    colours.draw_legend();
}

} // namespace baton
