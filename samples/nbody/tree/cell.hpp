// A cell of the tree: a run of the sorted bodies, and what their gravity is like from afar.
#pragma once

#include <baton/kernel.hpp>

namespace nbody {

using baton::Index, baton::Span, baton::Uint32, baton::Uint64, baton::Uint8, baton::Vec3,
    baton::Vec4;

/// The most bodies in a leaf, and in a group: a cell whose bodies walk the tree together.
inline constexpr Uint32 leaf_size = 8, group_size = 64;

/// Skips the care for denormal numbers, which costs a GPU three instructions more.
BATON_FN float fast_inverse_sqrt(float value) {
#ifdef __CUDA_ARCH__
    asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return 1 / sqrtf(value);
#endif
}

/// The sums of m dx dx, and so on, about a cell's centre of mass.
struct SecondMoments {
    float xx, yy, zz, xy, xz, yz;

    BATON_FN void add(Vec3 d, float m) {
        xx += m * d.x * d.x, yy += m * d.y * d.y, zz += m * d.z * d.z;
        xy += m * d.x * d.y, xz += m * d.x * d.z, yz += m * d.y * d.z;
    }
    BATON_FN SecondMoments operator+(const SecondMoments& b) const {
        return {xx + b.xx, yy + b.yy, zz + b.zz, xy + b.xy, xz + b.xz, yz + b.yz};
    }
};

struct alignas(64) Cell {
    static constexpr Uint32 no_children = ~0u;

    Vec4 centre; ///< Of mass, and the mass in w.
    Uint32 first, count;
    Uint32 children; ///< The index of the first of its two.
    float radius;    ///< No body is farther from the centre.
    // Sizes, for each unit of mass, of the terms that an approximation may leave out.
    float quadrupole; ///< A length squared: 0 for a perfect ball.
    float octupole;   ///< A length: the cube root of a bound on the third moments.
    SecondMoments moments;

    BATON_FN bool is_leaf() const { return children == no_children; }
    BATON_FN bool holds(Uint32 body) const { return body - first < count; }

    BATON_FN static Cell of_bodies(Span<const Vec4> bodies, Uint32 first, Uint32 count) {
        // Offsets from the first body keep their precision, and are 0 for bodies at one point.
        const Vec3 origin = bodies[first].xyz();
        Vec4 sum{};
        for (Uint32 i = first; i < first + count; ++i)
            sum += Vec4{bodies[i].xyz() - origin, 1} * bodies[i].w;
        Cell cell{
            {sum.w > 0 ? origin + sum.xyz() / sum.w : origin, sum.w}, first, count, no_children};
        for (Uint32 i = first; i < first + count; ++i) {
            const Vec3 offset = bodies[i].xyz() - cell.centre.xyz();
            cell.moments.add(offset, bodies[i].w);
            cell.radius = baton::max(cell.radius, dot(offset, offset));
        }
        cell.radius = sqrtf(cell.radius);
        return cell.with_error_sizes();
    }

    BATON_FN static Cell of_children(const Cell& a, const Cell& b, Uint32 children) {
        const float mass = a.centre.w + b.centre.w, share = mass > 0 ? b.centre.w / mass : 0.5f;
        Cell cell{{mix(a.centre.xyz(), b.centre.xyz(), share), mass},
                  a.first,
                  a.count + b.count,
                  children};
        // The parallel axis theorem moves the children's moments to the new centre.
        const Vec3 to_a = a.centre.xyz() - cell.centre.xyz(),
                   to_b = b.centre.xyz() - cell.centre.xyz();
        cell.moments = a.moments + b.moments;
        cell.moments.add(to_a, a.centre.w);
        cell.moments.add(to_b, b.centre.w);
        cell.radius = baton::max(length(to_a) + a.radius, length(to_b) + b.radius);
        return cell.with_error_sizes();
    }

private:
    BATON_FN Cell with_error_sizes() {
        if (!(centre.w > 0)) return *this;
        const Vec3 diagonal = Vec3{moments.xx, moments.yy, moments.zz} / centre.w,
                   skew = Vec3{moments.xy, moments.xz, moments.yz} / centre.w;
        const float trace = diagonal.x + diagonal.y + diagonal.z;
        const Vec3 uneven = diagonal - trace / 3;
        quadrupole = sqrtf(dot(uneven, uneven) + 2 * dot(skew, skew));
        octupole = cbrtf(trace * radius);
        return *this;
    }
};

} // namespace nbody
