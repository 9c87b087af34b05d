#include <baton/draw/floor.hpp>

#include <baton/draw/pixel_pass.hpp>
#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

namespace baton {
namespace {

/// Inverts the map from the floor's plane to the x, y and w of clip space.
void set_homography(const gl::Program& program, const Viewpoint& viewpoint, Vec3 centre) {
    const auto clip = [&](Vec4 world) {
        const Vec4 at = viewpoint.projection * (viewpoint.view * world);
        return Vec3{at.xy(), at.w};
    };
    const Vec3 x = clip({1, 0, 0, 0}), z = clip({0, 0, 1, 0}), w = clip({centre, 1});
    const float determinant = dot(x, cross(z, w));
    program.set("to_x", cross(z, w) / determinant);
    program.set("to_z", cross(w, x) / determinant);
    program.set("to_w", cross(x, z) / determinant);
    const Vec4 viewport(gl::get_viewport());
    program.set("viewport", Vec2{viewport.z, viewport.w});
}

} // namespace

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

    const auto set_light = [&](const gl::Program& program) {
        program.set("disc", Vec4{centre, style.radius});
        program.set("grid", Vec3{half.x, half.z, style.tile});
        program.set("sun", style.colour * lighting.sun * max(normalize(lighting.to_sun).y, 0.0f));
        program.set("sky", style.colour * lighting.sky);
        program.set("background", style.background);
        program.set("shadowed", shadows.has_value());
        if (shadows) program.set("region", shadows->region);
    };
    std::vector<Sampled> textures;
    if (shadows) textures = {shadows->light};

    if (style.is_backdrop) {
        const auto stage = painter.interop().time_gl("draw floor");
        painter.shade(shaders::floor_backdrop_glsl,
                      {textures, {}, gl::Blend::over, [&](const gl::Program& program) {
                           set_light(program);
                           set_homography(program, viewpoint, centre);
                       }});
        return;
    }
    const std::string fragment = detail::with_includes(shaders::floor_frag);
    const gl::Program& program =
        painter.program(shaders::floor_vert, {shaders::floor_frag.name(), fragment});
    set_light(program);
    constexpr Index corners = 24; // As in floor.vert.
    painter.draw(program,
                 {.label = "draw floor",
                  .primitive = Primitive::triangle_strip,
                  .count = corners,
                  .textures = textures},
                 viewpoint);
}

} // namespace baton
