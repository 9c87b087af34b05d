// Private to draw/: the light that particles leave for each other and for the floor.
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

    /// Fills the grid, in cells of about `cell` units, and lights the floor if there is one.
    /// Throws `bad_argument` for bounds with no volume, or a sun with no direction.
    const Density& cast(Queue& queue, const Casters& casters, const Bounds& bounds, float cell,
                        const Lighting& lighting, bool on_floor);

    /// The floor's light goes to GL within the renderer's own mapping.
    Usage<MappedImage<FloorPixel>> floor_usage() { return write(floor_image_); }
    void hand_over(Queue& queue, const MappedImage<FloorPixel>& image) {
        if (on_floor_) queue.copy(floor_light_, image);
    }
    FloorShadows on_floor() const { return {floor_image_, region_}; }

private:
    void lay_out(Queue& queue, IVec3 size);

    Density density_{};
    std::optional<Buffer<float>> cells_;
    std::optional<Buffer<Uint32>> sums_;
    Buffer<FloorPixel> floor_light_;
    SharedImage<FloorPixel> floor_image_;
    Vec4 region_{};
    bool on_floor_ = false;
};

} // namespace baton::detail
