#include "optics.hpp"

#include "optics.cuh"

namespace postprocess {
namespace {

/// Blur costs the square of its radius per pixel, so it is computed on at most this many rows.
constexpr Index max_reduced_rows = 540;
/// Fractions of the shorter side, so that a picture looks the same at any size.
constexpr float max_blur = 0.022f, blur_per_aperture = 0.14f;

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
    : downscale_(max(int(divide_up(shorter_side(extent), max_reduced_rows)), 2)),
      light_(device, extent, "light"),
      reduced_(device, divided(extent, Index(downscale_)), "reduced"),
      blurred_(device, reduced_.extent(), "blurred"), photo_(device, extent, "photo"),
      filtered_(device, extent, "filtered") {
    for (Extent level = divided(reduced_.extent(), 2);
         bloom_levels_.empty() || shorter_side(level) >= 8; level = divided(level, 2))
        bloom_levels_.emplace_back(device, level, "glow");
}

void Optics::build_bloom(Queue& queue) {
    queue.launch(halve_glow, bloom_levels_[0].extent(), blurred_, 1, bloom_levels_[0]);
    for (Index i = 1; i < bloom_levels_.size(); ++i)
        queue.launch(halve_glow, bloom_levels_[i].extent(), bloom_levels_[i - 1], 0,
                     bloom_levels_[i]);
    for (Index i = bloom_levels_.size() - 1; i > 0; --i)
        queue.launch(merge_glow, bloom_levels_[i - 1].extent(), bloom_levels_[i],
                     bloom_levels_[i - 1]);
}

void Optics::apply(Queue& queue, const MappedImage<const Rgba16f>& frame, const Effects& effects,
                   FilterChain& filters, const MappedImage<Rgba8>& picture) {
    const Extent whole = light_.extent(), reduced = reduced_.extent();
    const auto rows = float(shorter_side(reduced));
    const ThinLens lens{effects.focus, effects.aperture * blur_per_aperture * rows,
                        effects.aperture > 0 ? max_blur * rows : 0};
    queue.launch(read_frame, whole, frame, light_);
    if (effects.aperture > 0 || effects.bloom > 0) {
        queue.launch(reduce_frame, reduced, light_, downscale_, lens, reduced_);
        queue.launch(defocus, reduced, reduced_, lens.max_radius, blurred_);
    }
    if (effects.bloom > 0) build_bloom(queue);
    const CompositeOptions options{lens, sides(whole) / (float(downscale_) * sides(reduced)),
                                   effects.bloom, effects.film};
    queue.launch(expose, whole, light_, light_, blurred_, bloom_levels_[0], options, photo_);
    filters.apply(queue, photo_, filtered_);
    queue.launch(hand_back, whole, filtered_, picture);
}

float Optics::distance_at(Queue& queue, Vec2 uv) const {
    const Vec2 size = sides(light_.extent());
    Buffer<float> distance{queue.device(), 1, "distance"};
    queue.launch(probe_distance, 1, light_, IVec2(min(clamp(uv, 0, 1) * size, size - 1)), distance);
    return queue.download(distance).front();
}

} // namespace postprocess
