// A grid of how much light the particles block in each cell, and from it the shadow at any point.
#pragma once

#include <baton/draw/lighting.hpp>

namespace baton::detail {

/// One mip level of the grid, inside a border of empty cells.
struct DensityLevel {
    float* cells;
    IVec3 size; ///< Without the border.

    BATON_FN int row() const { return size.x + 2; }
    BATON_FN int slice() const { return row() * (size.y + 2); }
    BATON_FN int count() const { return slice() * (size.z + 2); }
    BATON_FN int index(IVec3 cell) const {
        return (cell.z + 1) * slice() + (cell.y + 1) * row() + cell.x + 1;
    }

    /// The index of the first of the eight cells around a point, or -1 outside the grid. `weight`
    /// gets the trilinear weight of the next cell along each axis.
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
    static constexpr int max_levels = 5;
    /// The optical depth at which a cell counts as solid. More would make a surface shadow itself.
    static constexpr float solid = 1.1f;

    DensityLevel levels[max_levels];
    int level_count;
    Vec3 origin;
    float cells_per_unit; ///< Of the finest cells.
    Vec3 to_sun;

    BATON_FN Vec3 in_cells(Vec3 world) const { return (world - origin) * cells_per_unit; }

    /// Guesses, from two cells, whether several layers of particles lie between a point and the
    /// eye.
    BATON_FN bool is_likely_occluded(Vec3 world, Vec3 to_eye) const {
        const auto is_solid = [&](float cells_away) {
            Vec3 weight;
            const Vec3 at = 0.5f * (in_cells(world) + to_eye * cells_away) + 0.5f;
            const int nearest = levels[1].locate(at, weight);
            return nearest >= 0 && levels[1].cells[nearest] > 0.65f * solid;
        };
        return is_solid(2) && is_solid(5);
    }

    /// The fractions of sunlight and skylight that reach a point.
    BATON_FN Vec2 light(Vec3 world) const {
        const Vec3 at = in_cells(world);
        // The loop has a constant bound and unrolls, so that `levels` is never indexed at run time.
        float sun_depth = 0, sky_depth = 0, distance = 1.3f;
        for (int i = 0; i < max_levels; ++i) {
            if (i >= level_count) break;
            const DensityLevel level = levels[i];
            const auto cell = float(1 << i);
            const float per_cell = 1 / cell, step = 1.5f * cell;

            // March towards the sun. Farther samples use coarser levels, so shadows soften.
            const float end = i + 1 < level_count ? 12 * cell : 3 * float(level.size.y) * cell;
            for (; distance < end && sun_depth < 5; distance += step) {
                const Vec3 along = (at + to_sun * distance) * per_cell;
                if (along.y > float(level.size.y) + 0.5f) break;
                sun_depth += step * level.sample(along);
            }

            // Add ambient occlusion. A point on an open surface has matter on one side, which
            // must not count as hiding the sky.
            const float fill = level.sample(at * per_cell + Vec3{0, i > 0 ? 1.0f : 0, 0}) / solid;
            sky_depth += i == 0 ? 2 * max(fill - 0.5f, 0.0f)
                                : 2.4f / float(level_count - 1) * fill * min(fill + 0.6f, 1.0f);
        }

        // Turn the optical depths into transmittances.
        constexpr float cutoff = 0.006738f; // exp(-5), at which the march stops.
        return {max(expf(-sun_depth) - cutoff, 0.0f) / (1 - cutoff), expf(-sky_depth)};
    }
};

} // namespace baton::detail
