#pragma once

#include <baton/kernel.hpp>

namespace lessons {
using namespace baton;

struct Knot {
    Vec3 position, velocity, colour;
};

inline constexpr int cloth_width = 65, cloth_height = 44;
inline constexpr float cloth_spacing = 0.035f;

// The cloth starts gathered, so that it hangs in folds. Each cell of the grid is two triangles.
BATON_KERNEL(weave, Index2 at, Span2<Knot> knots, Span2<IVec3> triangles) {
    const Vec3 position{0.85f * float(at.x - 32), float(22 - at.y), 2 * sinf(pi / 8 * float(at.x))};
    const Vec3 stripe = at.y / 4 % 3 == 1 ? Vec3{1, 0.9f, 0.75f} : Vec3{0.85f, 0.2f, 0.22f};
    knots[at] = {position * cloth_spacing, {}, stripe};
    const int i = int(at.linear()), below = i + at.width;
    if (at.x + 1 == at.width || at.y + 1 == at.height) return;
    triangles[{2 * at.x, at.y}] = {i, below, i + 1};
    triangles[{2 * at.x + 1, at.y}] = {i + 1, below, below + 1};
}

// The distance goes in the high bits and the index in the low, so the least key names the nearest.
BATON_KERNEL(pick_knot, Index i, Span<const Knot> knots, Vec3 eye, Vec3 ray, Uint64* held) {
    const float distance = length(cross(knots[i].position - eye, ray));
    atomic_max(*held, ~(Uint64{bits_as<Uint32>(distance)} << 32 | i));
}

// Springs join each knot to its eight neighbours. It reads one buffer and writes another, or a knot
// could see a neighbour that has moved already.
BATON_KERNEL(step_cloth, Index2 at, Span2<const Knot> from, Span2<Knot> to, Vec3 wind, float dt,
             const Uint64* held, Vec3 hand, Span<Vec3> thread) {
    Knot knot = from[at];
    Vec3 force = Vec3{0, -4, 0} +
                 1.5f * (wind * (1 + sinf(3 * knot.position.x + 9 * wind.z)) - knot.velocity);
    for (int k = 0; k < 9; ++k) {
        const IVec2 step{k % 3 - 1, k / 3 - 1}, other = IVec2(at) + step;
        if (k == 4 || other != min(max(other, IVec2(0)), at.size() - 1)) continue;
        const Vec3 offset = from[other].position - knot.position;
        const float stretch = length(offset) - cloth_spacing * length(Vec2(step));
        force += normalize(offset) * stretch * (k % 2 == 1 ? 4e5f : 3e4f) +
                 20 * (from[other].velocity - knot.velocity);
    }
    if (Uint32(~*held) == at.linear()) {
        force += 8000 * (hand - knot.position) / max(length(hand - knot.position), 0.5f);
        thread[0] = knot.position, thread[1] = hand;
    }
    const bool pinned = at.y == 0 && at.x % 8 == 0;
    knot.velocity = pinned ? Vec3{} : knot.velocity + force * dt;
    knot.position += knot.velocity * dt;
    to[at] = knot;
}

} // namespace lessons
