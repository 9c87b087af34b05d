#include "marcher.hpp"

#include <algorithm>

namespace volume {
namespace {

Extent shadow_extent(const Extent& voxels, Index limit) {
    const auto side = [&](Index fine) { return std::min(fine, limit); };
    return {side(voxels.width), side(voxels.height), side(voxels.depth)};
}

float srgb_to_linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

} // namespace

Marcher::Marcher(Queue& queue, const Extent& voxels, const Transfer& transfer, Index shadow_cells)
    : sums_(queue.device(), TransferTable::entries + 1, "transfer function"),
      sunlight_(queue.device(), shadow_extent(voxels, shadow_cells), "sunlight") {
    set_transfer(queue, transfer);
}

void Marcher::set_transfer(Queue& queue, const Transfer& transfer) {
    std::vector<Vec4> sums(sums_.size());
    transparent_below_ = 0;
    for (int i = 0; i < TransferTable::entries; ++i) {
        const auto [value, colour, opacity] =
            stop_at(transfer, float(i) / (TransferTable::entries - 1));
        sums[i + 1] = sums[i] + opacity * Vec4{srgb_to_linear(colour.x), srgb_to_linear(colour.y),
                                               srgb_to_linear(colour.z), 1};
        if (sums[i + 1].w == 0) transparent_below_ = float(i + 1) / TransferTable::entries;
    }
    queue.copy(sums, sums_);
}

} // namespace volume
