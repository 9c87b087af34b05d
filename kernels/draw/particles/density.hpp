// Private to draw/: how much light the particles stop in each cell of a grid, and so how much
// reaches any point.
#pragma once

#include <baton/draw/lighting.hpp>

namespace baton::detail {

/// One size of the grid, inside a border of empty cells.
struct DensityLevel {
    float* cells;
    IVec3 size; ///< Without the border.

    BATON_FN int row() const { return size.x + 2; }
    BATON_FN int slice() const { return row() * (size.y + 2); }
    BATON_FN int count() const { return slice() * (size.z + 2); }
    BATON_FN int index(IVec3 cell) const {
        return (cell.z + 1) * slice() + (cell.y + 1) * row() + cell.x + 1;
    }

    /// The first of the eight cells around a point, or -1 outside. `weight` is the next cell's.
    BATON_FN int locate(Vec3 at, Vec3& weight) const {
        at += 0.5f;
        if (!(at.x > 0 && at.y > 0 && at.z > 0 && at.x < float(size.x + 1) &&
              at.y < float(size.y + 1) && at.z < float(size.z + 1)))
            return -1;
        const IVec3 next(at);
        weight = at - Vec3(next);
        return index(next - 1);
    }

    BATON_FN float sample(Vec3 at) const {
        Vec3 weight;
        const int first = locate(at, weight);
        if (first < 0) return 0;
        const auto line = [&](int i) { return mix(cells[i], cells[i + 1], weight.x); };
        const auto square = [&](int i) { return mix(line(i), line(i + row()), weight.y); };
        return mix(square(first), square(first + slice()), weight.z);
    }
};

/// Optical depth across one of the finest cells. Each level is a blur of the last, at half the
/// size.
struct Density {
    static constexpr int most_levels = 5;
    /// Where a cell counts as solid. More would make a surface shadow itself.
    static constexpr float solid = 1.1f;

    DensityLevel levels[most_levels];
    int level_count;
    Vec3 origin;
    float per_unit; ///< Of the finest cells.
    Vec3 to_sun;

    BATON_FN Vec3 in_cells(Vec3 world) const { return (world - origin) * per_unit; }

    /// A guess, from two cells, that several layers lie between a point and the eye.
    BATON_FN bool is_buried(Vec3 world, Vec3 to_eye) const {
        const auto is_solid = [&](float cells_away) {
            Vec3 weight;
            const Vec3 at = 0.5f * (in_cells(world) + to_eye * cells_away) + 0.5f;
            const int nearest = levels[1].locate(at, weight);
            return nearest >= 0 && levels[1].cells[nearest] > 0.65f * solid;
        };
        return is_solid(2) && is_solid(5);
    }

    /// The shares of sunlight and skylight that reach a point.
    BATON_FN Vec2 light(Vec3 world) const {
        const Vec3 at = in_cells(world);
        // Each loop is over a constant, so that `levels` is never indexed at run time.
        float shade = 0, cover = 0, distance = 1.3f;
        for (int i = 0; i < most_levels; ++i) {
            if (i >= level_count) break;
            const DensityLevel level = levels[i];
            const auto cell = float(1 << i);
            const float per_cell = 1 / cell, step = 1.5f * cell;

            // What lies close is seen sharply and what lies far is blurred, so shadows soften.
            const float end = i + 1 < level_count ? 12 * cell : 3 * float(level.size.y) * cell;
            for (; distance < end && shade < 5; distance += step) {
                const Vec3 along = (at + to_sun * distance) * per_cell;
                if (along.y > float(level.size.y) + 0.5f) break;
                shade += step * level.sample(along);
            }

            // A point on an open surface has matter on one side, which hides no sky.
            const float fill = level.sample(at * per_cell + Vec3{0, i > 0 ? 1.0f : 0, 0}) / solid;
            cover += i == 0 ? 2 * max(fill - 0.5f, 0.0f)
                            : 2.4f / float(level_count - 1) * fill * min(fill + 0.6f, 1.0f);
        }
        constexpr float darkest = 0.006738f; // At a shade of 5.
        return {max(expf(-shade) - darkest, 0.0f) / (1 - darkest), expf(-cover)};
    }
};

} // namespace baton::detail
