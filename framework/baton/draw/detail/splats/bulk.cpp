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
    // too. The widest axis does that for all, or a dense floor would make strays of what stands on
    // it.
    const auto at = [&](double share) {
        return per_component<float, 3>([&](int axis) {
            const auto nth = points.begin() + std::lround(share * double(points.size() - 1));
            std::ranges::nth_element(points, nth, {}, [&](Vec3 point) { return point[axis]; });
            return (*nth)[axis];
        });
    };
    const Vec3 low = at(0.25), high = at(0.75), spreads = high - low;
    const float spread = max(max(spreads.x, spreads.y), spreads.z);
    const Bounds box{max(at(0.01), low - spread), min(at(0.99), high + spread)};
    return box;
}

} // namespace baton::detail
