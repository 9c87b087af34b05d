#include "view.hpp"

#include "checks.hpp"

namespace particles {

using namespace baton;

Raster CommonOptions::wanted_raster() const {
    const Raster named = parse_raster(raster);
    return named == Raster::automatic && repeatable ? Raster::compute : named;
}

Vec3 CommonOptions::tilted(Vec3 vector) const {
    constexpr float radians = pi / 180;
    return rotation(Vec3{-1, 0, 0}, tilt_forward * radians) *
           (rotation(Vec3{0, 0, 1}, tilt * radians) * vector);
}

void check_memory(Setup& setup, const CommonOptions& common, Index bytes_each) {
    // The host needs the downloaded buffers, and a copy in output order.
    const Index output_each = common.writes_output ? 2 * sizeof(Vec4) + 2 * sizeof(Vec3) : 0;
    const bool on_cpu = setup.device().backend() == Backend::cpu;
    check_count(setup.device(), common.count, bytes_each + (on_cpu ? output_each : 0));
    if (!on_cpu && common.writes_output)
        check_count(Device{{.backend = Backend::cpu}}, common.count, output_each);
}

} // namespace particles
