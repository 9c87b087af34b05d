#include <baton/draw/ray_marcher.hpp>

#include <kernels/draw/march.cuh>

#include <algorithm>

namespace baton {
namespace {

Extent shadow_extent(const Extent& voxels, Index limit) {
    const auto side = [&](Index fine) { return std::min(fine, limit); };
    return {side(voxels.width), side(voxels.height), side(voxels.depth)};
}

/// In the box's own coordinates: its centre is the origin, and a `unit` is 1.
detail::PixelRays rays_of(const Viewpoint& viewpoint, Vec3 centre, float unit) {
    const Mat4 &view = viewpoint.view, &lens = viewpoint.projection;
    const Vec3 x = view[0].xyz(), y = view[1].xyz(), z = view[2].xyz();
    const Mat3 to_box = transpose(Mat3{cross(y, z), cross(z, x), cross(x, y)});
    const float scale = 1 / (dot(x, cross(y, z)) * unit);
    const auto in_box = [&](Vec3 from_eye) { return to_box * from_eye * scale; };

    // At a distance d ahead, the clip coordinate w is w_of_distance.x * d + w_of_distance.y.
    const Vec2 w{-lens[2].w, lens[3].w}, focal{lens[0].x, lens[1].y};
    return {.origin = in_box(Vec3{-lens[3].xy() / focal, 0} - view[3].xyz()) - centre / unit,
            .direction = in_box({lens[2].xy() / focal, -1}),
            .right = in_box({1 / focal.x, 0, 0}),
            .up = in_box({0, 1 / focal.y, 0}),
            .w_of_distance = w,
            .depth_of_distance = 0.5f * (Vec2{-lens[2].z, lens[3].z} + w)};
}

} // namespace

TransferStop transfer_at(std::span<const TransferStop> stops, float value) {
    if (stops.empty())
        throw Error{Errc::bad_argument, "use a transfer function", "", "it has no stops"};
    const auto above = std::ranges::upper_bound(stops, value, {}, &TransferStop::value);
    const TransferStop& low = above == stops.begin() ? *above : above[-1];
    const TransferStop& high = above == stops.end() ? low : *above;
    const float t = &low == &high ? 0 : (value - low.value) / (high.value - low.value);
    return {value, mix(low.colour, high.colour, t), mix(low.opacity, high.opacity, t)};
}

RayMarcher::RayMarcher(Queue& queue, const Extent& voxels, std::span<const TransferStop> transfer,
                       Index shadow_cells)
    : sums_(queue.device(), detail::TransferTable::entries + 1, "transfer function"),
      sunlight_(queue.device(), shadow_extent(voxels, shadow_cells), "sunlight") {
    set_transfer(queue, transfer);
}

void RayMarcher::set_transfer(Queue& queue, std::span<const TransferStop> transfer) {
    constexpr int entries = detail::TransferTable::entries;
    std::vector<Vec4> sums(sums_.size());
    transparent_below_ = 0;
    for (int i = 0; i < entries; ++i) {
        const auto [value, colour, opacity] = transfer_at(transfer, float(i) / (entries - 1));
        sums[i + 1] = sums[i] + opacity * Vec4{detail::srgb_to_linear(colour), 1};
        if (sums[i + 1].w == 0) transparent_below_ = float(i + 1) / entries;
    }
    queue.copy(sums, sums_);
}

void RayMarcher::render(Queue& queue, const detail::Argument<Texture3<Unorm16>>& voxels,
                        const VolumeMedium& medium, const Viewpoint& viewpoint,
                        const detail::Argument<Span2<Rgba16f>>& pixels, const MarchInputs& more) {
    const Vec3 half = medium.half_size;
    const float unit = max(half.x, max(half.y, half.z));
    if (!is_finite(half) || !(min(half.x, min(half.y, half.z)) > 0) ||
        !(medium.step * 32768 >= unit))
        throw Error{Errc::bad_argument, "march through", voxels.label,
                    "its box must have a finite size above 0, and at most 65536 steps across it"};
    VolumeMedium scaled = medium;
    scaled.half_size /= unit;
    scaled.step /= unit;
    scaled.density *= unit;

    const detail::TransferTable table{{sums_.data(), sums_.size()}, transparent_below_};
    queue.launch(detail::cast_shadows, {sunlight_.extent(), {.block = Dim3{8, 4, 4}}}, voxels,
                 table, scaled, sunlight_);
    using Colours = detail::Argument<Texture3<Rgba16f>>;
    // Compact blocks, since neighbouring rays read the same voxels and end together.
    queue.launch(detail::march, {pixels.value.size(), {.block = Dim3{8, 16}}}, voxels, table,
                 sunlight_, more.colours ? Colours{*more.colours} : Colours{Texture3<Rgba16f>{}},
                 scaled, rays_of(viewpoint, medium.centre, unit), more.depths, pixels);
}

} // namespace baton
