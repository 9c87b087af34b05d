#include <baton/draw/spheres.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/particles/billboards.hpp>
#include <baton/draw/detail/particles/shadows.hpp>
#include <kernels/draw/particles/spheres.cuh>

#include <baton_shaders.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <climits>

namespace baton {

using namespace detail;

namespace {

static_assert(sizeof(SphereVertex) == SphereRenderer::bytes_per_particle(Raster::gl));
static_assert(sizeof(SphereShading) + sizeof(Uint32) ==
              SphereRenderer::bytes_per_particle(Raster::compute));

Palette checked_palette(const SphereStyle& style) {
    if (style.radius && !(*style.radius > 0))
        throw Error{Errc::bad_argument, "draw", "spheres", "the radius is not above 0"};
    if (style.palette.empty() || std::ssize(style.palette) > Palette::max_colours)
        throw Error{Errc::bad_argument, "draw", "spheres",
                    fmt::format("a palette has 1 to {} colours, not {}", Palette::max_colours,
                                style.palette.size())};
    Palette palette{{}, int(style.palette.size())};
    std::ranges::copy(style.palette, palette.colours);
    return palette;
}

/// Cells about one sphere wide give a pile an even density, and still keep its surface sharp.
float shadow_cell_size(const SphereStyle& style, Index count) {
    const float spacing = length(style.bounds.high - style.bounds.low) / std::cbrt(float(count));
    return style.radius ? 2.5f * *style.radius : 0.3f * spacing;
}

/// One frame's spheres, for either path.
struct SphereScene {
    SphereSet set;
    Palette palette;
    const Density& density;
    ViewLighting lights;
    std::function<void()> draw_backdrop = [] {}; ///< Once GL has the floor's shadows.

    Index count() const { return set.cloud.count + 1; }
};

} // namespace

struct SphereRenderer::State {
    Interop interop;
    Painter painter{interop};
    RasterChoice choice{interop};
    Shadows shadows{interop};

    SharedBuffer<SphereVertex> vertices{interop, 1, {.label = "spheres"}};
    SharedBuffer<DrawCommand> command{interop, 1, {.label = "sphere count"}};

    TileStorage tiles{interop.device()};
    std::optional<Buffer<Uint64>> keys;
    std::optional<Buffer<float>> hi_z;
    std::optional<Buffer<SphereShading>> shadings;
    std::optional<Buffer<Uint32>> selected;
    Buffer<Uint32> selected_counts{interop.device(), 2, "selected sphere counts"};
    SharedBuffer<Uint32> used{interop, 1, {.label = "sphere patches"}};
    SharedImage<Vec<Uint32, 2>> image{interop, {1, 1}, {.label = "spheres"}};

    void draw_with_gl(Queue& queue, const SphereScene& scene) {
        GLint64 bytes = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        const Index most = std::min<Index>(Index(bytes) / sizeof(SphereVertex), INT_MAX / 6);
        if (scene.count() > most)
            throw Error{Errc::unsupported, "draw", "spheres",
                        fmt::format("this GL takes at most {}; use the compute path", most - 1)};
        vertices.resize(std::min(grown_capacity(scene.count(), vertices.size()), most));
        with_mapped(queue, write(vertices), write(command), shadows.floor_usage(),
                    [&](auto& out, auto& size, auto& floor) {
                        queue.launch(sphere_vertices, scene.count(), scene.set, scene.palette,
                                     scene.density, out, command_words(size));
                        shadows.copy_floor_light(queue, floor);
                    });

        scene.draw_backdrop();
        const gl::Program& program = painter.program(shaders::sphere_vert, shaders::sphere_frag);
        const auto pack = [](Vec2 a, Vec2 b) { return Vec4{a.x, a.y, b.x, b.y}; };
        const CameraTransform& camera = scene.set.camera;
        program.set("viewport", Vec4(current_viewport(interop.context(), "spheres")));
        program.set("scale", camera.scale);
        program.set("shift", pack(camera.shift, camera.offset));
        program.set("z_terms", pack(camera.w_of_z, camera.depth_of_z));
        program.set("slopes", pack(camera.slope_step, camera.slope_origin));
        program.set("to_sun", scene.lights.lighting.to_sun);
        program.set("up", scene.lights.up);
        program.set("sun", scene.lights.lighting.sun);
        program.set("sky", scene.lights.lighting.sky);
        program.set("ground", scene.lights.lighting.ground);
        painter.draw(program, {.label = "draw spheres",
                               .primitive = Primitive::triangles,
                               .command = &command,
                               .storage = {&vertices}});
    }

    void draw_with_kernels(Queue& queue, const SphereScene& scene) {
        const IVec2 size = scene.set.camera.size;
        const Extent extent = size;
        image.resize(extent);
        ensure_extent(keys, queue, extent, "sphere depths");
        ensure_extent(hi_z, queue, (size + (hi_z_side - 1)) / hi_z_side, "hidden depths");
        ensure_extent(shadings, queue,
                      grown_capacity(scene.count(), shadings ? shadings->size() : 0),
                      "sphere paints");
        ensure_extent(selected, queue, shadings->size(), "selected spheres");
        const IVec2 patches = (size + (patch_side - 1)) / patch_side;
        used.resize(patches);
        with_mapped(queue, write(image), write(used), shadows.floor_usage(),
                    [&](auto& out, auto& marks, auto& floor) {
                        rasterise(queue, scene);
                        queue.zero(marks);
                        queue.launch(shade_spheres, extent, scene.set, scene.lights, *keys,
                                     *shadings, out, marks);
                        shadows.copy_floor_light(queue, floor);
                    });

        scene.draw_backdrop();
        const gl::Program& program =
            painter.program(shaders::patches_vert, shaders::composite_spheres_frag);
        program.set("patches", Vec4(IVec4{patches.x, patch_side, size.x, size.y}));
        painter.draw(program, {.label = "place spheres",
                               .primitive = Primitive::triangles,
                               .count = 6 * used.size(),
                               .textures = {image},
                               .storage = {&used}});
    }

    void rasterise(Queue& queue, const SphereScene& scene) {
        const TileList large = tiles.start(queue);
        queue.zero(selected_counts);
        const auto pass = [&](int number, const Argument<Span2<const float>>& occluders) {
            const Selection selection{selected->data(), selected_counts.data() + number};
            queue.launch(select_spheres, scene.count(), scene.set, scene.density, occluders,
                         selection);
            queue.launch(rasterise_spheres, scene.count(), selection, scene.set, scene.palette,
                         scene.density, *keys, *shadings, large);
        };
        // Draw the spheres that are likely to be visible, then those that they do not occlude.
        pass(0, Span2<const float>{});
        queue.launch(find_hiding, hi_z->extent(), *keys, *hi_z);
        pass(1, *hi_z);
        if (tiles.threads() > 0)
            queue.launch(large_spheres, tiles.threads(), scene.set, *keys, large);
    }
};

SphereRenderer::SphereRenderer(const Interop& interop) : state_(new State{interop}) {}
SphereRenderer::SphereRenderer(SphereRenderer&&) noexcept = default;
SphereRenderer& SphereRenderer::operator=(SphereRenderer&&) noexcept = default;
SphereRenderer::~SphereRenderer() = default;

const RasterChoice& SphereRenderer::choice() const {
    check_present(state_ != nullptr, "a sphere renderer");
    return state_->choice;
}

void SphereRenderer::draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
                          const SphereStyle& style) {
    check_present(state_ != nullptr, "a sphere renderer");
    State& state = *state_;
    const Cloud cloud = checked_cloud(queue.device(), particles, "spheres");
    const Palette palette = checked_palette(style);
    const float radius = style.radius.value_or(0);
    const Density& density = state.shadows.cast(queue, {cloud, radius, 0, style.ball}, style.bounds,
                                                shadow_cell_size(style, cloud.count),
                                                style.lighting, style.floor.has_value());

    const auto floor = [&] {
        draw_floor(state.painter, viewpoint, style.bounds, *style.floor, style.lighting,
                   state.shadows.floor_shadows());
    };
    const bool has_backdrop = style.floor && style.floor->is_backdrop;
    state.choice.draw(queue, style.raster, cloud.count, viewpoint, [&](Raster path, Index count) {
        const IVec4 viewport = current_viewport(state.interop.context(), "spheres");
        const CameraTransform camera{
            viewpoint.view, viewpoint.projection, {viewport.z, viewport.w}};
        SphereScene scene{{cloud.first(count), radius, style.ball, camera},
                          palette,
                          density,
                          {style.lighting, camera.direction_to_view({0, 1, 0})}};
        scene.lights.lighting.to_sun = camera.direction_to_view(style.lighting.to_sun);
        if (has_backdrop) scene.draw_backdrop = floor;
        if (path == Raster::gl)
            state.draw_with_gl(queue, scene);
        else
            state.draw_with_kernels(queue, scene);
    });
    // Any other floor comes last, so that the depth test skips the pixels that spheres cover.
    if (style.floor && !has_backdrop) floor();
}

} // namespace baton
