// The ray marcher behind `draw_volume`, for programs with a 3D image or a transfer function of
// their own.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/compute/image.hpp>
#include <baton/draw/viewpoint.hpp>
#include <baton/draw/volume_medium.hpp>

namespace baton {

/// A transfer function is stops in rising order of value: linear between them, and constant beyond
/// the ends.
struct TransferStop {
    float value;
    Vec3 colour; ///< sRGB.
    float opacity;
};

/// Throws `bad_argument` if there are no stops.
TransferStop transfer_at(std::span<const TransferStop> stops, float value);

struct MarchInputs {
    /// Window depths, of any size, at which rays stop.
    detail::Argument<Span2<const float>> depths = Span2<const float>{};
    /// Linear colours for the voxels, in place of the transfer function's.
    const Image<Rgba16f>* colours = nullptr;
};

/// Turns a 3D image into lit and shadowed pixels. It needs no GL.
class RayMarcher {
public:
    /// Shadows are cast on a grid of at most `shadow_cells` a side.
    RayMarcher(Queue& queue, const Extent& voxels, std::span<const TransferStop> transfer,
               Index shadow_cells);

    void set_transfer(Queue& queue, std::span<const TransferStop> transfer);

    /// Writes linear light, with the opacity in w. Both arrays may be mappings. Throws
    /// `bad_argument` for an empty box, or more than 65536 steps across it.
    void render(Queue& queue, const detail::Argument<Texture3<Unorm16>>& voxels,
                const VolumeMedium& medium, const Viewpoint& viewpoint,
                const detail::Argument<Span2<Rgba16f>>& pixels, const MarchInputs& more = {});

private:
    Buffer<Vec4> sums_;
    Image<float> sunlight_;
    float transparent_below_ = 0;
};

} // namespace baton
