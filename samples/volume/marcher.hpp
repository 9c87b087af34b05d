#pragma once

#include "march.cuh"
#include "transfer.hpp"

#include <baton/compute/buffer.hpp>
#include <baton/compute/image.hpp>

namespace volume {

/// Turns a 3D image into pixels. It needs no GL.
class Marcher {
public:
    /// Shadows are cast on a grid of at most `shadow_cells` a side.
    Marcher(Queue& queue, const Extent& voxels, const Transfer& transfer, Index shadow_cells);

    void set_transfer(Queue& queue, const Transfer& transfer);

    /// `voxels` is an image of `Voxel` and `pixels` a 2D buffer of `Rgba16f`, or their mappings.
    template <class Voxels, class Pixels>
    void render(Queue& queue, Voxels& voxels, const Medium& medium, const Rays& rays,
                Pixels& pixels) {
        const TransferTable table{{sums_.data(), sums_.size()}, transparent_below_};
        queue.launch(cast_shadows, {sunlight_.extent(), {.block = Dim3{8, 4, 4}}}, voxels, table,
                     medium, sunlight_);
        // Compact blocks, since neighbouring rays read the same voxels and end together.
        queue.launch(march, {pixels.extent(), {.block = Dim3{8, 16}}}, voxels, table, sunlight_,
                     medium, rays, pixels);
    }

private:
    Buffer<Vec4> sums_;
    Image<float> sunlight_;
    float transparent_below_ = 0;
};

} // namespace volume
