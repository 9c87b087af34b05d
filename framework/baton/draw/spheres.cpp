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
static_assert(sizeof(Paint) + sizeof(Uint32) ==
              SphereRenderer::bytes_per_particle(Raster::compute));

Palette checked_palette(const SphereStyle& style) {
    if (style.radius && !(*style.radius > 0))
        throw Error{Errc::bad_argument, "draw", "spheres", "the radius is not above 0"};
    if (style.palette.empty() || std::ssize(style.palette) > Palette::most)
        throw Error{Errc::bad_argument, "draw", "spheres",
                    fmt::format("a palette has 1 to {} colours, not {}", Palette::most,
                                style.palette.size())};
    Palette palette{{}, int(style.palette.size())};
    std::ranges::copy(style.palette, palette.colours);
    return palette;
}

/// With a sphere's width to a cell, a pile is even and its surface is still sharp.
float cell_for(const SphereStyle& style, Index count) {
    const float spacing = length(style.bounds.high - style.bounds.low) / std::cbrt(float(count));
    return style.radius ? 2.5f * *style.radius : 0.3f * spacing;
}

/// One frame's spheres, for either path.
struct Scene {
    SphereSet set;
    Palette palette;
    const Density& density;
    Lamps lamps;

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

    Tiles tiles{interop.device()};
    std::optional<Buffer<Uint64>> keys;
    std::optional<Buffer<float>> farthest;
    std::optional<Buffer<Paint>> paints;
    std::optional<Buffer<Uint32>> selected;
    Buffer<Uint32> selected_counts{interop.device(), 2, "selected sphere counts"};
    SharedBuffer<Uint32> used{interop, 1, {.label = "sphere patches"}};
    SharedImage<Vec<Uint32, 2>> image{interop, {1, 1}, {.label = "spheres"}};

    void draw_by_gl(Queue& queue, const Scene& scene) {
        GLint64 bytes = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        const Index most = std::min<Index>(Index(bytes) / sizeof(SphereVertex), INT_MAX / 6);
        if (scene.count() > most)
            throw Error{Errc::unsupported, "draw", "spheres",
                        fmt::format("this GL takes at most {}; use the compute path", most - 1)};
        vertices.resize(std::min(room_for(scene.count(), vertices.size()), most));
        with_mapped(queue, write(vertices), write(command), shadows.floor_usage(),
                    [&](auto& out, auto& size, auto& floor) {
                        queue.launch(sphere_vertices, scene.count(), scene.set, scene.palette,
                                     scene.density, out, words_of(size));
                        shadows.hand_over(queue, floor);
                    });

        const gl::Program& program = painter.program(shaders::sphere_vert, shaders::sphere_frag);
        const auto both = [](Vec2 a, Vec2 b) { return Vec4{a.x, a.y, b.x, b.y}; };
        const Lens& lens = scene.set.lens;
        program.set("viewport", Vec4(current_viewport(interop.context(), "spheres")));
        program.set("scale", lens.scale);
        program.set("shift", both(lens.shift, lens.offset));
        program.set("of_z", both(lens.w_of_z, lens.depth_of_z));
        program.set("slopes", both(lens.slope_step, lens.slope_origin));
        program.set("to_sun", scene.lamps.lighting.to_sun);
        program.set("up", scene.lamps.up);
        program.set("sun", scene.lamps.lighting.sun);
        program.set("sky", scene.lamps.lighting.sky);
        program.set("ground", scene.lamps.lighting.ground);
        painter.draw(program, {.label = "draw spheres",
                               .primitive = Primitive::triangles,
                               .command = &command,
                               .storage = {&vertices}});
    }

    void draw_by_kernels(Queue& queue, const Scene& scene) {
        const IVec2 size = scene.set.lens.size;
        const Extent extent = size;
        image.resize(extent);
        fit(keys, queue, extent, "sphere depths");
        fit(farthest, queue, (size + (hiding_side - 1)) / hiding_side, "hidden depths");
        fit(paints, queue, room_for(scene.count(), paints ? paints->size() : 0), "sphere paints");
        fit(selected, queue, paints->size(), "selected spheres");
        const IVec2 patches = (size + (patch_side - 1)) / patch_side;
        used.resize(patches);
        with_mapped(queue, write(image), write(used), shadows.floor_usage(),
                    [&](auto& out, auto& marks, auto& floor) {
                        rasterise(queue, scene);
                        queue.zero(marks);
                        queue.launch(shade_spheres, extent, scene.set, scene.lamps, *keys, *paints,
                                     out, marks);
                        shadows.hand_over(queue, floor);
                    });

        const gl::Program& program =
            painter.program(shaders::place_solid_vert, shaders::place_solid_frag);
        program.set("patches", Vec4(IVec4{patches.x, patch_side, size.x, size.y}));
        painter.draw(program, {.label = "place spheres",
                               .primitive = Primitive::triangles,
                               .count = 6 * used.size(),
                               .textures = {image},
                               .storage = {&used}});
    }

    void rasterise(Queue& queue, const Scene& scene) {
        const TileList large = tiles.start(queue);
        queue.zero(selected_counts);
        const auto pass = [&](int number, const Argument<Span2<const float>>& hiding) {
            const Selection selection{selected->data(), selected_counts.data() + number};
            queue.launch(select_spheres, scene.count(), scene.set, scene.density, hiding,
                         selection);
            queue.launch(rasterise_spheres, scene.count(), selection, scene.set, scene.palette,
                         scene.density, *keys, *paints, large);
        };
        pass(0, Span2<const float>{});
        queue.launch(find_hiding, farthest->extent(), *keys, *farthest);
        pass(1, *farthest);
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
    const Density& density =
        state.shadows.cast(queue, {cloud, radius, 0, style.ball}, style.bounds,
                           cell_for(style, cloud.count), style.lighting, style.floor.has_value());

    state.choice.draw(queue, style.raster, cloud.count, viewpoint, [&](Raster path, Index count) {
        const IVec4 viewport = current_viewport(state.interop.context(), "spheres");
        const Lens lens{viewpoint.view, viewpoint.projection, {viewport.z, viewport.w}};
        Scene scene{{cloud.first(count), radius, style.ball, lens},
                    palette,
                    density,
                    {style.lighting, lens.direction({0, 1, 0})}};
        scene.lamps.lighting.to_sun = lens.direction(style.lighting.to_sun);
        if (path == Raster::gl)
            state.draw_by_gl(queue, scene);
        else
            state.draw_by_kernels(queue, scene);
    });
    // Last, so that the depth test spares what the spheres hide.
    if (style.floor)
        draw_floor(state.painter, viewpoint, style.bounds, *style.floor, style.lighting,
                   state.shadows.on_floor());
}

} // namespace baton
