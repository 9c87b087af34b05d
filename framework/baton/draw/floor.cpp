#include <baton/draw/floor.hpp>

#include <baton_shaders.hpp>

namespace baton {

void draw_floor(Painter& painter, const Viewpoint& viewpoint, const Bounds& bounds,
                const FloorStyle& style, const Lighting& lighting,
                const std::optional<FloorShadows>& shadows) {
    const Vec3 middle = 0.5f * (bounds.low + bounds.high), half = bounds.high - middle;
    const Vec3 centre{middle.x, bounds.low.y, middle.z};
    const Vec4 from_eye = viewpoint.view * Vec4{centre, 1};
    const bool perspective = viewpoint.projection[2].w != 0;
    const Vec3 view_direction = perspective ? from_eye.xyz() : Vec3{0, 0, -1};
    // The floor is not drawn when it is seen from below.
    if (dot(view_direction, viewpoint.view[1].xyz()) >= 0) return;

    const gl::Program& program = painter.program(shaders::floor_vert, shaders::floor_frag);
    program.set("disc", Vec4{centre, style.radius});
    program.set("grid", Vec3{half.x, half.z, style.tile});
    program.set("sun", style.colour * lighting.sun * max(normalize(lighting.to_sun).y, 0.0f));
    program.set("sky", style.colour * lighting.sky);
    program.set("background", style.background);
    program.set("shadowed", shadows.has_value());
    constexpr Index corners = 24; // As in floor.vert.
    DrawCall call{.label = "draw floor", .primitive = Primitive::triangle_strip, .count = corners};
    if (shadows) {
        program.set("region", shadows->region);
        call.textures = {shadows->light};
    }
    painter.draw(program, call, viewpoint);
}

} // namespace baton
