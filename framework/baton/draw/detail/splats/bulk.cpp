#include <baton/draw/detail/splats/bulk.hpp>

#include <kernels/draw/splats/pack.cuh>

#include <algorithm>

namespace baton::detail {

std::optional<Bounds> bulk_of_positions(Queue& queue, const StridedElements& positions) {
    Buffer<Vec3> chosen{queue.device(), min(positions.extent.count(), 8192), "sample"};
    queue.launch(sample_positions, chosen.size(), positions, chosen);
    std::vector<Vec3> points = queue.download(chosen);
    std::erase_if(points, [](Vec3 point) { return !is_finite(point); });
    if (points.empty()) return std::nullopt;

    // A capture out of doors may have a fifth of its splats far away, so the quartiles set limits
    // too.
    Bounds box;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(points, {}, [&](Vec3 point) { return point[axis]; });
        const auto at = [&](double share) {
            return points[Index(std::lround(share * double(points.size() - 1)))][axis];
        };
        const float spread = at(0.75) - at(0.25);
        box.low[axis] = max(at(0.01), at(0.25) - spread);
        box.high[axis] = min(at(0.99), at(0.75) + spread);
    }
    return box;
}

} // namespace baton::detail
