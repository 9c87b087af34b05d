// The shadows that particles cast on each other and on the floor.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/draw/floor.hpp>
#include <baton/interop/mapping.hpp>
#include <kernels/draw/particles/shadows.cuh>

namespace baton::detail {

class Shadows {
public:
    using FloorPixel = Vec<Unorm16, 2>;

    explicit Shadows(const Interop& interop);

    /// Fills the grid, in cells of about `cell_size` units, and lights the floor if there is one.
    /// Throws `bad_argument` for bounds with no volume, or a sun with no direction.
    const Density& cast(Queue& queue, const ShadowCasters& casters, const Bounds& bounds,
                        float cell_size, const Lighting& lighting, bool on_floor);

    /// The floor's light goes to GL within the renderer's own mapping.
    Usage<MappedImage<FloorPixel>> floor_usage() { return write(floor_image_); }
    void copy_floor_light(Queue& queue, const MappedImage<FloorPixel>& image) {
        if (on_floor_) queue.copy(floor_light_, image);
    }
    FloorShadows floor_shadows() const { return {floor_image_, region_}; }

private:
    void allocate_levels(Queue& queue, IVec3 size);

    Density density_{};
    std::optional<Buffer<float>> cells_;
    std::optional<Buffer<Uint32>> sums_;
    Buffer<FloorPixel> floor_light_;
    SharedImage<FloorPixel> floor_image_;
    Vec4 region_{};
    bool on_floor_ = false;
};

} // namespace baton::detail
