#include "scene.hpp"

#include "scene.cuh"

#include <postprocess_shaders.hpp>

namespace postprocess {
namespace {

std::string with_surroundings(const Source& shader) {
    return std::string{shaders::surroundings_glsl.text()}.append("#line 1\n").append(shader.text());
}

} // namespace

Scene::Scene(const Interop& interop, Queue& queue, const SceneOptions& options)
    : seed_(options.seed), balls_(interop, ball_count, {.label = "balls"}),
      floor_(interop, {options.floor_texels, options.floor_texels}, {.label = "floor light"}),
      sky_(interop, {options.sky_texels, options.sky_texels},
           {.label = "sky", .target = gl::Target::cube}),
      ball_program_(interop.context(), shaders::ball_vert,
                    {shaders::ball_frag.name(), with_surroundings(shaders::ball_frag)}),
      backdrop_shader_(with_surroundings(shaders::backdrop_glsl)) {
    move_to(queue, 0, [] {});
}

void Scene::launch_kernels(Queue& queue, float time, const MappedBuffer<Ball>& balls,
                           const LightMap& floor, const LightMap& sky) const {
    queue.launch(move_balls, balls.size(), balls, time, seed_);
    queue.launch(light_floor, floor.extent(), balls, floor);
    for (int face = 0; face < 6; ++face)
        queue.launch(paint_sky, sky.extent(), sky[{.layer = face}], face, time);
}

void Scene::draw(Painter& painter, const Camera& camera, IVec2 size) const {
    const Viewpoint viewpoint{camera.view(), camera.projection(size)};
    const Vec3 eye = camera.position();
    const auto set_surroundings = [&](const gl::Program& program) {
        program.set("floor_side", floor_side);
        program.set("pixel_angle", camera.field_of_view / float(min(size.x, size.y)));
        program.set("eye", eye);
    };
    const auto set_rays = [&](const gl::Program& program) {
        set_surroundings(program);
        const Mat4 axes = transpose(viewpoint.view);
        program.set("right", axes[0].xyz() / viewpoint.projection[0].x);
        program.set("up", axes[1].xyz() / viewpoint.projection[1].y);
        program.set("ahead", -axes[2].xyz());
    };
    {
        const auto stage = painter.interop().time_gl("draw backdrop");
        painter.shade({shaders::backdrop_glsl.name(), backdrop_shader_},
                      {.textures = {sky_, floor_}, .set_uniforms = set_rays});
    }

    set_surroundings(ball_program_);
    // From front to back, so that hidden pixels are never shaded.
    for (const bool mirrored : {false, true}) {
        ball_program_.set("mirrored", mirrored);
        ball_program_.set("eye", Vec3{eye.x, mirrored ? -eye.y : eye.y, eye.z});
        painter.draw(ball_program_,
                     {.label = "draw balls",
                      .primitive = Primitive::triangle_strip,
                      .attributes = {per_instance({balls_, &Ball::sphere}),
                                     per_instance({balls_, &Ball::material})},
                      .count = 4,
                      .instances = balls_.size(),
                      .textures = {sky_, floor_}},
                     viewpoint);
    }
}

} // namespace postprocess
