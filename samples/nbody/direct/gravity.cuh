// Every body pulls on every other.
#pragma once

#include <nbody/leapfrog.cuh>

namespace nbody {

/// Sources are summed in groups of this many, and each group's sum is added to the total. That
/// keeps rounding errors small, and the order of additions the same however a step is split into
/// launches.
inline constexpr Index sources_per_sum = 256;

/// Adds the gravity of the groups of sources from `first` up to `last` to body i's field.
BATON_REAL_KERNEL(gravity, Index i, State<Real> state, Real softening2, Index first, Index last) {
    const Vec<Real, 4> self = state.bodies[i];
    Vec<Real, 4> field = state.field_after[i];
    for (Index group = first; group < last; ++group) {
        // Find the group's sources, and whether body i is one of them.
        const Index start = group * sources_per_sum;
        const Vec<Real, 4>* const sources = &state.bodies[start];
        const int count = int(baton::min(sources_per_sum, state.bodies.size() - start));
        const int own = i - start < sources_per_sum ? int(i - start) : -1;

        // Sum their acceleration and potential, leaving out body i.
        Real x = 0, y = 0, z = 0, potential = 0;
        BATON_SIMD_SUM(x, y, z, potential)
        for (int j = 0; j < count; ++j) {
            const Real dx = sources[j].x - self.x, dy = sources[j].y - self.y,
                       dz = sources[j].z - self.z;
            const Real inverse = baton::inverse_sqrt(dx * dx + dy * dy + dz * dz + softening2);
            const Real inverse_r = j == own ? 0 : inverse;
            const Real m_over_r = sources[j].w * inverse_r;
            const Real m_over_r3 = m_over_r * inverse_r * inverse_r;
            x += dx * m_over_r3;
            y += dy * m_over_r3;
            z += dz * m_over_r3;
            potential += m_over_r;
        }
        field += Vec<Real, 4>{x, y, z, potential};
    }
    state.field_after[i] = field;
}

} // namespace nbody
