// Volumes. Kernels copy one into a 3D image and march through it, and GL blends the picture in.
#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton/core/text.hpp>
#include <baton/draw/detail/depth_copy.hpp>
#include <kernels/draw/arrays/grid.cuh>

#include <baton_shaders.hpp>

#include <utility>

namespace baton {
namespace {

using namespace detail;

/// The opacity grows with the square of the value, so that faint surroundings hide little. A signed
/// map is clear in the middle.
std::vector<TransferStop> transfer_through(ColourMap map) {
    std::vector<TransferStop> stops;
    for (int i = 0; i <= 64; ++i) {
        const float value = float(i) / 64;
        const float strength =
            max(fabsf(is_signed_map(map) ? 2 * value - 1 : value) - 0.03f, 0.0f) / 0.97f;
        stops.push_back({value, colour_at(map, value), strength * strength});
    }
    return stops;
}

ArrayScratch::Volume& volume_scratch(const ArrayDraw& draw, const Extent& extent, ColourMap map) {
    Queue& queue = draw.queue();
    std::optional<ArrayScratch::Volume>& volume = draw.scratch.volume;
    if (!volume || volume->voxels.extent() != extent) {
        volume.reset();
        const Index shadow_cells = queue.device().backend() == Backend::cuda ? 80 : 24;
        volume = {{queue.device(), extent, "voxels"},
                  {queue, extent, transfer_through(map), shadow_cells},
                  map};
    }
    if (std::exchange(volume->map, map) != map)
        volume->marcher.set_transfer(queue, transfer_through(map));
    return *volume;
}

VolumeMedium medium_of(const Extent& extent, const VolumeStyle& style, bool on_gpu) {
    const Vec3 half = style.half_size(extent);
    const float unit = max(half.x, max(half.y, half.z));
    // A GPU can afford extra steps, which remove the jitter noise from a small volume.
    const Index steps = max(max(extent.width, extent.height), max(extent.depth, on_gpu ? 256 : 64));
    return {.half_size = half,
            .density = style.density / unit,
            .step = 2 * unit / float(steps),
            .sunlight = {1.7f, 1.65f, 1.55f},
            .skylight = {0.5f, 0.52f, 0.58f},
            .centre = style.centre};
}

} // namespace

Vec3 VolumeStyle::half_size(const Extent& voxels) const {
    const Vec3 sides{float(voxels.width), float(voxels.height), float(voxels.depth)};
    return size ? *size / 2 : sides / max(sides.x, max(sides.y, sides.z));
}

void Painter::draw_volume(Queue& queue, const StridedView& values, const Viewpoint& viewpoint,
                          const VolumeStyle& style) {
    ArrayDraw draw{*this, &queue, style.label};
    const Extent extent = values.extent;
    if (extent.empty() || extent.depth < 2 || values.components() != 1)
        throw draw.refusal("a volume is scalars in two or more slices, and this is " +
                           to_string(extent) + " elements of " +
                           std::to_string(values.components()));
    if (!(style.density >= 0 && style.density < HUGE_VALF) || style.rows.value_or(1) < 1)
        throw draw.refusal("its density must be finite and not negative, and its rows at least 1");
    const bool recoloured = style.colours.colour || style.colours.values;
    const Colouring scalars{values, style.scale};
    const DrawColours opacities{draw, scalars}, colours{draw, style.colours};
    colours.require_count(extent.count(), "voxels");

    ArrayScratch& scratch = draw.scratch;
    ArrayScratch::Volume& volume = volume_scratch(draw, extent, style.scale.map);
    if (recoloured && !volume.colours)
        volume.colours.emplace(queue.device(), extent, "voxel colours");
    const bool on_gpu = queue.device().backend() == Backend::cuda;
    const IVec2 size = draw.viewport();
    const int rows = min(size.y, style.rows.value_or(on_gpu ? 2160 : 240));
    const Extent rays{divide_up(Index(size.x) * Index(rows), Index(size.y)), rows};
    auto& marched = draw.sized(scratch.marched, rays, "marched pixels");
    const auto march_through = [&](auto& pixels, auto&... depths) {
        const ElementColours scaled = opacities.prepare();
        queue.launch(shade_voxels, extent, draw.grid(values), scaled.range,
                     is_signed_map(style.scale.map) ? 0.5f : 0.0f, volume.voxels);
        if (recoloured)
            queue.launch(colour_voxels, extent, colours.prepare(), style.colours.scale.map,
                         *volume.colours);
        MarchInputs more{depths...};
        if (recoloured) more.colours = &*volume.colours;
        volume.marcher.render(queue, volume.voxels, medium_of(extent, style, on_gpu), viewpoint,
                              pixels, more);
    };
    if (auto& depths = draw.sized(scratch.depths, size, "scene depths");
        can_copy_depths() && copy_depths(current_viewport(interop_.context(), style.label), depths))
        draw.compute(march_through, write(marched), read(depths));
    else
        draw.compute(march_through, write(marched));

    {
        const auto stage = interop_.time_gl(style.label);
        if (!scratch.marched_picture || scratch.marched_picture->shape().extent != rays)
            scratch.marched_picture.emplace(
                interop_.context(), gl::TextureShape{format_of<Rgba16f>, rays}, "marched picture");
        scratch.marched_picture->upload({}, nullptr, marched.id());
        shade(shaders::volume_glsl,
              {{*scratch.marched_picture}, {}, gl::Blend::over, [&](const gl::Program& program) {
                   program.set("in_scene", draw.in_scene());
               }});
    }
    (recoloured ? colours : opacities).draw_legend();
}

} // namespace baton
