// What a painter keeps between its draws of device data. Each part is made at its first use.
#pragma once

#include <baton/draw/detail/arrays/text_texture.hpp>
#include <baton/draw/detail/particles/scratch_buffers.hpp>
#include <baton/draw/raster.hpp>
#include <baton/draw/ray_marcher.hpp>
#include <kernels/draw/arrays/lines.cuh>
#include <kernels/draw/arrays/mesh.cuh>
#include <kernels/draw/arrays/points.cuh>

#include <deque>

namespace baton::detail {

/// Every draw reuses these, whatever its queue: each mapping waits for the draw before it.
/// They never take the export route, on which a draw would show the data of an earlier one.
struct ArrayScratch {
    template <class T> using Staging = std::optional<SharedBuffer<T>>;

    std::map<std::pair<const Source*, const Source*>, gl::Program> programs;
    /// Copies of shared buffers that kernels may not read.
    std::deque<Staging<Uint64>> readable_copies;

    std::optional<Buffer<Extremes>> extremes;
    std::optional<Buffer<DVec2>> range;
    Staging<Legend> legend, readout;
    TextTextures titles;

    Staging<Uint32> cells, indices, face_colours;
    Staging<ScreenLine> lines;
    Staging<MeshVertex> vertices;

    Staging<PointVertex> points;
    std::map<int, RasterChoice> point_choices; ///< By the bit width of the count.
    std::optional<TileStorage> tiles;
    std::optional<Buffer<Uint64>> keys;
    Staging<Uint32> patches;
    std::optional<SharedImage<Vec<Uint32, 2>>> point_image;

    struct Volume {
        Image<Unorm16> voxels;
        RayMarcher marcher;
        ColourMap map;
        std::optional<Image<Rgba16f>> colours{};
    };
    std::optional<Volume> volume;
    Staging<float> depths;
    Staging<Rgba16f> marched;
    std::optional<gl::Texture> marched_picture;

    std::optional<SplatRenderer> splat_renderer;
    std::optional<Splats> packed_splats;
    std::optional<SharedImage<Rgba16f>> splat_image;
};

} // namespace baton::detail
