#include "view.hpp"

#include "scene.cuh"

#include <ocean_shaders.hpp>

#include <utility>

namespace ocean {
namespace {

template <class T> SharedBuffer<T> mesh_buffer(Setup& setup, Extent extent, const char* label) {
    return setup.shared_buffer<T>(extent, {.label = label, .access = Access::write});
}

Extent square(int side) {
    return {Index(side), Index(side)};
}

/// Scales a size, within 2 and the largest texture side that every GL 4.5 supports.
Extent scaled(IVec2 size, Vec2 factor) {
    return IVec2(clamp(ceil(Vec2(size) * factor), 2, 16384));
}

} // namespace

ProjectedGrid project_grid(Camera& camera, IVec2 picture_size, float wave_height) {
    camera.target.y = 1.5f + 1.2f * wave_height;
    camera.pitch = max(camera.pitch, 0.01f);
    camera.distance = clamp(camera.distance, 4, 400);

    const Rays rays = camera.rays(picture_size);
    return {.rays = rays, .margin = 0.02f + 0.4f * wave_height / rays.eye.y};
}

View::View(Setup& setup)
    : side_(setup.parameter(
          "mesh", setup.gpu_or_cpu(384, 96), {16, 2048},
          {.help = "Vertices along each side", .restarts = true, .slider = Range{16, 1024}})),
      shading_(setup.parameter(
          "shading", setup.gpu_or_cpu(1.0f, 0.3f), {0.125, 2},
          {.help = "Samples of light for each pixel, along each side", .restarts = true})),
      sun_degrees_(setup.parameter("sun", 8.0f, {1, 90}, {.help = "Degrees above the horizon"})),
      wireframe_(setup.toggle("wireframe", false, {.help = "Draw the mesh as lines"})),
      seed_(setup.seed()), positions_(mesh_buffer<Vec3>(setup, square(side_), "positions")),
      glows_(mesh_buffer<Vec3>(setup, square(side_), "glows")),
      uvs_(mesh_buffer<Vec2>(setup, square(side_), "uvs")),
      hazes_(mesh_buffer<Vec4>(setup, square(side_), "hazes")),
      indices_(mesh_buffer<Uint32>(setup, 6 * square(side_ - 1).count(), "indices")),
      light_(setup.shared_image<Rgba16f>({2, 2}, "light")),
      backdrop_(setup.shared_image<Rgba16f>({2, 2}, "backdrop")),
      panorama_(setup.device(), scaled({4096, 640}, Vec2{min(shading_, 1.0f)}), "panorama"),
      program_(setup.program(shaders::water_vert, shaders::water_frag)) {
    setup.camera = {.distance = 40, .yaw = 0, .pitch = 0.13f};
    setup.look.bloom = setup.gpu_or_cpu(0.04f, 0.0f);
    setup.look.uses_depth = false;
}

void View::draw(Frame& frame, const Waves& swell, const Waves& ripples, float wave_height) {
    const Scene scene{project_grid(frame.camera(), frame.size(), wave_height), swell, ripples,
                      sun_at(sun_degrees_ * pi / 180), wave_height};
    if (std::exchange(painted_degrees_, sun_degrees_) != sun_degrees_)
        frame.launch(paint_panorama, panorama_.extent(), panorama_, scene.sun, seed_);
    const auto sky = filtered(panorama_, {.address = TextureAddress::wrap});
    // The grid is wider than the screen, and the faces of waves stretch its rows.
    light_.resize(scaled(frame.size(), shading_ * Vec2{1.2f, 1.3f}));
    backdrop_.resize(scaled(frame.size(), Vec2{min(shading_, 1.0f)}));

    // Seven resources cost no more to map than one does.
    frame.compute(write(positions_), write(uvs_), write(glows_), write(hazes_), write(indices_),
                  write(light_), write(backdrop_),
                  [&](auto& positions, auto& uvs, auto& glows, auto& hazes, auto& indices,
                      auto& light, auto& backdrop) {
                      frame.launch(place_vertices, positions.extent(), positions, uvs, glows, hazes,
                                   scene, sky);
                      frame.launch(join_vertices, square(int(positions.extent().width) - 1),
                                   positions, indices, wireframe_);
                      frame.launch(light_water, light.extent(), light, scene, sky,
                                   clamp(int(4 * shading_), 1, 4));
                      frame.launch(frame_sky, backdrop.extent(), backdrop, scene, sky);
                  });

    frame.draw_image(backdrop_);
    frame.draw(program_, {.label = "water",
                          .primitive = wireframe_ ? Primitive::lines : Primitive::triangles,
                          .attributes = {positions_, uvs_, glows_, hazes_},
                          .indices = &indices_,
                          .textures = {light_},
                          .depth_test = false});
}

} // namespace ocean
