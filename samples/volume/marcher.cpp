#include "marcher.hpp"

#include <algorithm>

namespace volume {
namespace {

Extent shadow_extent(const Extent& voxels, Index most) {
    const auto side = [&](Index fine) { return std::min(fine, most); };
    return {side(voxels.width), side(voxels.height), side(voxels.depth)};
}

float linear(float srgb) {
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

} // namespace

Marcher::Marcher(Queue& queue, const Extent& voxels, const Transfer& transfer, Index shadow_cells)
    : sums_(queue.device(), Shades::entries + 1, "transfer function"),
      sunlight_(queue.device(), shadow_extent(voxels, shadow_cells), "sunlight") {
    set_transfer(queue, transfer);
}

void Marcher::set_transfer(Queue& queue, const Transfer& transfer) {
    std::vector<Vec4> sums(sums_.size());
    clear_below_ = 0;
    for (int i = 0; i < Shades::entries; ++i) {
        const auto [value, colour, opacity] = stop_at(transfer, float(i) / (Shades::entries - 1));
        sums[i + 1] =
            sums[i] + opacity * Vec4{linear(colour.x), linear(colour.y), linear(colour.z), 1};
        if (sums[i + 1].w == 0) clear_below_ = float(i + 1) / Shades::entries;
    }
    queue.copy(sums, sums_);
}

} // namespace volume
