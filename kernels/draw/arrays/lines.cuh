// Projects and clips lines and arrows, so that the vertex shader only widens them.
#pragma once

#include <kernels/draw/arrays/colours.hpp>

namespace baton::detail {

/// As lines.vert reads it. Each end has its pixel position and its normalised depth.
struct ScreenLine {
    static constexpr float left_out = 2; ///< A depth.

    Vec3 from;
    Uint32 from_colour;
    Vec3 to;
    Uint32 to_colour;
};

struct LineCamera {
    Mat4 view, projection;
    Vec2 size;
    Vec2 guard; ///< Lines are cut off this far out, in clip coordinates.

    BATON_FN Vec4 to_clip(Vec3 position) const {
        // Slightly toward the eye, so that a line on a surface is not half hidden by it.
        const Vec4 seen = view * Vec4{position, 1};
        return projection * Vec4{seen.xyz() * (projection[2].w != 0 ? 0.998f : 1), seen.w};
    }

    /// Liang and Barsky's clipping, before the division by w.
    BATON_FN ScreenLine project(Vec3 from, Vec3 to, Uint32 from_colour, Uint32 to_colour,
                                const ElementColours& colours) const {
        const Vec4 a = to_clip(from), b = to_clip(to);
        float enter = 0, leave = 1;
        const auto cut = [&](Vec4 plane) {
            const float at_a = dot(plane, a), at_b = dot(plane, b), crossing = at_a / (at_a - at_b);
            if (at_a < 0) enter = max(enter, at_b < 0 ? 2 : crossing);
            if (at_b < 0) leave = min(leave, crossing);
        };
        for (int side = -1; side <= 1; side += 2) {
            cut({float(side), 0, 0, guard.x});
            cut({0, float(side), 0, guard.y});
            cut({0, 0, float(side), 1});
        }
        const auto end = [&](Vec4 clip) {
            return Vec3{(clip.xy() / clip.w + 1) * 0.5f * size, clamp(clip.z / clip.w, -1, 1)};
        };
        const ScreenLine line{end(mix(a, b, enter)), colours.mix(from_colour, to_colour, enter),
                              end(mix(b, a, 1 - leave)),
                              colours.mix(from_colour, to_colour, leave)};
        if (enter <= leave && is_finite(line.from) && is_finite(line.to)) return line;
        return {Vec3(ScreenLine::left_out)};
    }
};

struct LineSet {
    StridedElements positions;
    StridedElements
        edges;    ///< Without components, the lines follow from the order of the positions.
    Index joined; ///< The lines in each polyline; 0 for separate pairs.
    bool colours_vertices;

    BATON_FN Vec<Index, 2> ends(Index line) const {
        if (edges.component_count > 0) return edges.indices<2>(line);
        const Index first = joined > 0 ? line + line / joined : 2 * line;
        return {first, first + 1};
    }
};

BATON_KERNEL(project_lines, Index i, LineSet lines, ElementColours colours, LineCamera camera,
             Span<ScreenLine> out) {
    const Vec<Index, 2> ends = lines.ends(i);
    if (max(ends.x, ends.y) >= lines.positions.extent.count()) {
        out[i] = {Vec3(ScreenLine::left_out)};
        return;
    }
    const Vec<Index, 2> coloured = lines.colours_vertices ? ends : Vec<Index, 2>(i);
    out[i] = camera.project(lines.positions.element<float, 3>(ends.x),
                            lines.positions.element<float, 3>(ends.y), colours[coloured.x],
                            colours[coloured.y], colours);
}

BATON_KERNEL(project_arrows, Index i, StridedElements origins, StridedElements vectors, float scale,
             ElementColours colours, LineCamera camera, Span<ScreenLine> out) {
    const Vec3 from = origins.element<float, 3>(i);
    const Uint32 colour = colours[i];
    out[i] =
        camera.project(from, from + scale * vectors.element<float, 3>(i), colour, colour, colours);
}

} // namespace baton::detail
