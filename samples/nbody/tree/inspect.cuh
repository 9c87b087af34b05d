// Measures the tree's error, and outlines its cells.
#pragma once

#include <nbody/tree/build.cuh>

namespace nbody {

/// Bodies that are drawn at random, `size` at a time.
struct BodySample {
    static constexpr Index size = 64;

    Uint64 number;

    BATON_FN Index body(Index i, Index bodies) const {
        return baton::Random{number, i}.bits() % bodies;
    }
};

/// The exact pull on each body of the sample, from one of many equal parts of all the bodies. Their
/// positions are those of `wide`, unless that is empty.
BATON_REAL_KERNEL(sum_exactly, Index i, BodySample chosen, Span<const Vec4> bodies,
                  Span<const baton::DVec4> wide, Real softening2, Span<baton::DVec3> sums) {
    using Vec3R = baton::Vec<Real, 3>;
    const Index parts = sums.size() / chosen.size, part = i / chosen.size;
    const Index target = chosen.body(i % chosen.size, bodies.size());
    const Vec3R self(bodies[target].xyz());
    Vec3R sum{};
    for (Index j = bodies.size() * part / parts; j < bodies.size() * (part + 1) / parts; ++j) {
        const Vec3R d = wide.size() > 0 ? Vec3R(wide[j].xyz() - wide[target].xyz())
                                        : Vec3R(bodies[j].xyz()) - self;
        const Real inverse = j == target ? 0 : baton::inverse_sqrt(dot(d, d) + softening2);
        sum += d * (bodies[j].w * inverse * inverse * inverse);
    }
    sums[i] = baton::DVec3(sum);
}

/// |a - exact| / |exact|, for each body of the sample.
BATON_KERNEL(compare_pulls, Index i, BodySample chosen, Span<const baton::DVec3> sums,
             Span<const Vec4> fields, Span<float> errors) {
    baton::DVec3 exact{};
    for (Index j = i; j < sums.size(); j += chosen.size) exact += sums[j];
    const double error = length(baton::DVec3(fields[chosen.body(i, fields.size())].xyz()) - exact);
    errors[i] = error == 0 ? 0 : float(error / length(exact));
}

inline constexpr Index ends_per_box = 24;

/// Cuts the sorted bodies into equal parts. For each, writes the edges of the largest cell that has
/// the part's first body and is no larger than two parts; or NaN, if the part before has that cell.
BATON_KERNEL(outline_cells, Index i, Span<const Cell> cells, SortedKeys sorted,
             Span<const Vec4> bodies, baton::Mat4 to_world, Span<Vec3> ends) {
    const Index each = baton::divide_up(bodies.size(), ends.size() / ends_per_box);
    const auto body = Uint32(baton::min(i * each, bodies.size() - 1));
    const Cell* cell = &cells[0];
    while (!cell->is_leaf() && cell->count > baton::max(2 * each, group_size))
        cell = &cells[cell->children + !cells[cell->children].holds(body)];
    const int depth = sorted.depth(cell->first, cell->first + cell->count - 1);
    const bool is_shown = i * each < baton::min(cell->first + each, bodies.size()) &&
                          sorted.is_box(depth) && depth < 64;

    const Vec3 inside = bodies[body].xyz();
    const Vec3 size = is_shown ? baton::SpatialKey::box_size(inside, depth) : Vec3(NAN);
    for (int end = 0; end < int(ends_per_box); ++end) {
        Vec3 corner = floor(inside / size);
        for (int k = 0; k < 3; ++k) corner[(end / 8 + k) % 3] += float(end >> k & 1);
        ends[i * ends_per_box + Index(end)] = (to_world * Vec4{corner * size, 1}).xyz();
    }
}

} // namespace nbody
