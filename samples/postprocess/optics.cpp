#include "optics.hpp"

#include "optics.cuh"

namespace postprocess {
namespace {

/// Blur costs the square of its radius for each pixel, so it is never worked out on more rows.
constexpr Index most_reduced_rows = 540;
/// As shares of the shorter side, so that a picture looks the same at any size.
constexpr float widest_blur = 0.022f, blur_per_aperture = 0.14f;

Index shorter_side(const Extent& extent) {
    return std::min(extent.width, extent.height);
}

Extent divided(const Extent& extent, Index by) {
    return {divide_up(extent.width, by), divide_up(extent.height, by)};
}

Vec2 sides(const Extent& extent) {
    return {float(extent.width), float(extent.height)};
}

} // namespace

Optics::Optics(const Device& device, const Extent& extent)
    : step_(max(int(divide_up(shorter_side(extent), most_reduced_rows)), 2)),
      light_(device, extent, "light"), reduced_(device, divided(extent, Index(step_)), "reduced"),
      blurred_(device, reduced_.extent(), "blurred"), photo_(device, extent, "photo"),
      filtered_(device, extent, "filtered") {
    for (Extent level = divided(reduced_.extent(), 2); glow_.empty() || shorter_side(level) >= 8;
         level = divided(level, 2))
        glow_.emplace_back(device, level, "glow");
}

void Optics::spread_glow(Queue& queue) {
    queue.launch(halve_glow, glow_[0].extent(), blurred_, 1, glow_[0]);
    for (Index i = 1; i < glow_.size(); ++i)
        queue.launch(halve_glow, glow_[i].extent(), glow_[i - 1], 0, glow_[i]);
    for (Index i = glow_.size() - 1; i > 0; --i)
        queue.launch(merge_glow, glow_[i - 1].extent(), glow_[i], glow_[i - 1]);
}

void Optics::apply(Queue& queue, const MappedImage<const Rgba16f>& frame, const Effects& effects,
                   FilterChain& filters, const MappedImage<Rgba8>& picture) {
    const Extent whole = light_.extent(), reduced = reduced_.extent();
    const auto rows = float(shorter_side(reduced));
    const ThinLens lens{effects.focus, effects.aperture * blur_per_aperture * rows,
                        effects.aperture > 0 ? widest_blur * rows : 0};
    queue.launch(read_frame, whole, frame, light_);
    if (effects.aperture > 0 || effects.bloom > 0) {
        queue.launch(reduce_frame, reduced, light_, step_, lens, reduced_);
        queue.launch(defocus, reduced, reduced_, lens.widest, blurred_);
    }
    if (effects.bloom > 0) spread_glow(queue);
    const Mixture mixture{lens, sides(whole) / (float(step_) * sides(reduced)), effects.bloom,
                          effects.film};
    queue.launch(expose, whole, light_, light_, blurred_, glow_[0], mixture, photo_);
    filters.apply(queue, photo_, filtered_);
    queue.launch(hand_back, whole, filtered_, picture);
}

float Optics::distance_at(Queue& queue, Vec2 place) const {
    const Vec2 size = sides(light_.extent());
    Buffer<float> distance{queue.device(), 1, "distance"};
    queue.launch(probe_distance, 1, light_, IVec2(min(clamp(place, 0, 1) * size, size - 1)),
                 distance);
    return queue.download(distance).front();
}

} // namespace postprocess
