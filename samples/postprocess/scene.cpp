#include "scene.hpp"

#include "scene.cuh"

#include <postprocess_shaders.hpp>

namespace postprocess {
namespace {

gl::Program make_program(const Interop& interop, const Source& vertex, const Source& fragment) {
    const std::string text =
        std::string{shaders::surroundings_glsl.text()}.append("#line 1\n").append(fragment.text());
    return {interop.context(), vertex, Source{fragment.name(), text}};
}

} // namespace

Scene::Scene(const Interop& interop, Queue& queue, const SceneOptions& options)
    : seed_(options.seed), balls_(interop, ball_count, {.label = "balls"}),
      floor_(interop, {options.floor_texels, options.floor_texels}, {.label = "floor light"}),
      sky_(interop, {options.sky_texels, options.sky_texels},
           {.label = "sky", .target = gl::Target::cube}),
      ball_program_(make_program(interop, shaders::ball_vert, shaders::ball_frag)),
      backdrop_program_(make_program(interop, shaders::backdrop_vert, shaders::backdrop_frag)) {
    move_to(queue, 0, [] {});
}

void Scene::launch_kernels(Queue& queue, float time, const MappedBuffer<Ball>& balls,
                           const LightMap& floor, const LightMap& sky) const {
    queue.launch(move_balls, balls.size(), balls, time, seed_);
    queue.launch(light_floor, floor.extent(), balls, floor);
    for (int face = 0; face < 6; ++face)
        queue.launch(paint_sky, sky.extent(), sky[{.layer = face}], face, time);
}

void Scene::draw(const Painter& painter, const Camera& camera, IVec2 size) const {
    const Viewpoint viewpoint{camera.view(), camera.projection(size)};
    const Vec3 eye = camera.position();
    for (const gl::Program* program : {&ball_program_, &backdrop_program_}) {
        program->set("floor_side", floor_side);
        program->set("pixel_angle", camera.field_of_view / float(min(size.x, size.y)));
    }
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
    backdrop_program_.set("eye", eye);
    painter.draw(backdrop_program_,
                 {.label = "draw backdrop",
                  .primitive = Primitive::triangles,
                  .count = 3,
                  .textures = {sky_, floor_}},
                 viewpoint);
}

} // namespace postprocess
