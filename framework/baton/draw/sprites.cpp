#include <baton/draw/sprites.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/depth_copy.hpp>
#include <baton/draw/detail/particles/billboards.hpp>
#include <baton/draw/pixel_pass.hpp>
#include <kernels/draw/particles/sprites.cuh>

#include <baton_shaders.hpp>

namespace baton {

using namespace detail;

struct SpriteRenderer::State {
    Interop interop;
    Painter painter{interop};
    RasterChoice choice{interop};
    BillboardList list{interop};

    TileStorage tiles{interop.device()};
    std::optional<Buffer<Uint64>> low, high;
    SharedBuffer<float> depths{interop, 1, {.label = "scene depths"}};
    SharedImage<Uint32> image{interop, {1, 1}, {.label = "sprites"}};
    PixelPass add{shaders::add_light_glsl};

    void draw_with_gl(Queue& queue, const Sprites& sprites, bool depth_test) {
        list.reserve(sprites.cloud.count);
        with_mapped(queue, write(list.billboards), write(list.command),
                    [&](auto& out, auto& command) {
                        queue.launch(sprite_vertices, sprites.cloud.count, sprites, out,
                                     command_words(command));
                    });
        list.draw(painter, "draw sprites", gl::Blend::add, depth_test);
    }

    void draw_with_kernels(Queue& queue, const Sprites& sprites, IVec4 viewport, bool depth_test) {
        const Extent extent = sprites.camera.size;
        image.resize(extent);
        const LightSums sums{
            {ensure_extent(low, queue, extent, "sprite light").data(), sprites.camera.size},
            {ensure_extent(high, queue, extent, "sprite carries").data(), sprites.camera.size}};
        const auto rasterise = [&](const Argument<Span2<const float>>& scene_depths) {
            const TileList large = tiles.start(queue);
            queue.launch(rasterise_sprites, sprites.cloud.count, sprites, sums, scene_depths,
                         large);
            if (tiles.threads() > 0)
                queue.launch(large_sprites, tiles.threads(), sprites, sums, scene_depths, large);
        };
        if (depth_test && copy_depths(viewport, depths)) {
            with_mapped(queue, read(depths), write(image), [&](auto& in, auto& out) {
                rasterise(in);
                queue.launch(gather_light, extent, sums, out);
            });
        } else {
            // Rasterise within the mapping, or the GPU would switch between GL and kernels twice
            // more.
            with_mapped(queue, write(image), [&](auto& out) {
                rasterise(Span2<const float>{});
                queue.launch(gather_light, extent, sums, out);
            });
        }
        const auto stage = interop.time_gl("add sprites");
        add.run(painter, {image}, {}, gl::Blend::add);
    }
};

SpriteRenderer::SpriteRenderer(const Interop& interop) : state_(new State{interop}) {}
SpriteRenderer::SpriteRenderer(SpriteRenderer&&) noexcept = default;
SpriteRenderer& SpriteRenderer::operator=(SpriteRenderer&&) noexcept = default;
SpriteRenderer::~SpriteRenderer() = default;

const RasterChoice& SpriteRenderer::choice() const {
    check_present(state_ != nullptr, "a sprite renderer");
    return state_->choice;
}

void SpriteRenderer::draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
                          const SpriteStyle& style) {
    check_present(state_ != nullptr, "a sprite renderer");
    const Cloud cloud = checked_cloud(queue.device(), particles, "sprites");
    state_->choice.draw(queue, style.raster, cloud.count, viewpoint, [&](Raster path, Index count) {
        if (count == 0) return;
        const IVec4 viewport = current_viewport(state_->interop.context(), "sprites");
        const Sprites sprites{cloud.first(count),
                              {viewpoint.view, viewpoint.projection, {viewport.z, viewport.w}},
                              style.colour,
                              style.in_pixels};
        if (path == Raster::gl)
            state_->draw_with_gl(queue, sprites, style.depth_test);
        else
            state_->draw_with_kernels(queue, sprites, viewport, style.depth_test);
    });
}

} // namespace baton
