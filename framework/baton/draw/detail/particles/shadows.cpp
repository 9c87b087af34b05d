#include <baton/draw/detail/particles/shadows.hpp>

#include <baton/core/error.hpp>
#include <baton/draw/detail/particles/scratch_buffers.hpp>

namespace baton::detail {
namespace {

bool is_gpu(const Device& device) {
    return device.backend() == Backend::cuda;
}

Extent floor_extent(const Device& device) {
    const Index side = is_gpu(device) ? 384 : 96;
    return {side, side};
}

/// Where the shadow of the bounds can fall, with a margin for its blur.
Vec4 shadow_region(const Bounds& bounds, Vec3 to_sun) {
    const Vec3 size = bounds.high - bounds.low;
    const Vec2 cast = Vec2{to_sun.x, to_sun.z} * (-size.y / max(to_sun.y, 0.33f));
    const float margin = 0.25f * max(size.x, size.z);
    const Vec2 low = Vec2{bounds.low.x, bounds.low.z} + min(cast, Vec2{}) - margin;
    const Vec2 span = Vec2{size.x, size.z} + abs(cast) + 2 * margin;
    return {low.x, low.y, span.x, span.y};
}

} // namespace

Shadows::Shadows(const Interop& interop)
    : floor_light_(interop.device(), floor_extent(interop.device()), "floor light"),
      floor_image_(interop, floor_light_.extent(), {.label = "floor light"}) {}

void Shadows::allocate_levels(Queue& queue, IVec3 size) {
    if (cells_ && density_.levels[0].size == size) return;
    cells_.reset();
    Index total = 0;
    int& count = density_.level_count = 0;
    for (; count < Density::max_levels && (count < 2 || max(size.x, max(size.y, size.z)) >= 4);
         size = (size + 1) / 2) {
        density_.levels[count].size = size;
        total += Index(density_.levels[count++].count());
    }
    ensure_extent(sums_, queue, Index(density_.levels[0].count()), "density sums");
    float* next = ensure_extent(cells_, queue, total, "density").data();
    for (int i = 0; i < count; next += density_.levels[i++].count())
        density_.levels[i].cells = next;
}

const Density& Shadows::cast(Queue& queue, const ShadowCasters& casters, const Bounds& bounds,
                             float cell_size, const Lighting& lighting, bool on_floor) {
    const Vec3 size = bounds.high - bounds.low;
    if (!is_finite(size) || !(min(size.x, min(size.y, size.z)) > 0))
        throw Error{Errc::bad_argument, "cast shadows", "", "the bounds have no volume"};
    density_.to_sun = normalize(lighting.to_sun);
    if (!is_finite(density_.to_sun))
        throw Error{Errc::bad_argument, "cast shadows", "", "the sun has no direction"};

    // Size the grid.
    const float longest = max(size.x, max(size.y, size.z));
    const float max_cells = is_gpu(queue.device()) ? 128 : 48;
    density_.origin = bounds.low;
    density_.cells_per_unit = ceilf(clamp(longest / cell_size, 8, max_cells)) / longest;
    allocate_levels(queue, IVec3(ceil(size * (0.9999f * density_.cells_per_unit))));

    // Fill the finest level, and blur each level into the next.
    queue.zero(*sums_);
    queue.launch(spread_density, casters.cloud.count, casters, density_, *sums_);
    queue.launch(settle_density, density_.levels[0].size, density_, *sums_, casters.ball);
    for (int i = 1; i < density_.level_count; ++i)
        queue.launch(blur_density, density_.levels[i].size, density_.levels[i - 1],
                     density_.levels[i]);

    // Compute the floor's shadow map.
    on_floor_ = on_floor;
    region_ = shadow_region(bounds, density_.to_sun);
    if (on_floor) queue.launch(light_floor, floor_light_.extent(), density_, region_, floor_light_);
    return density_;
}

} // namespace baton::detail
