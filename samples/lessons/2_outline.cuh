#pragma once

#include <baton/kernel.hpp>

namespace lessons {
using namespace baton;

// A tube around a trefoil knot, as a grid of vertices with two triangles in each cell.
BATON_KERNEL(build_knot, Index2 at, Span<Vec3> vertices, Span<IVec3> triangles) {
    const auto curve = [](float t) {
        return 0.3f *
               Vec3{sinf(t) + 2 * sinf(2 * t), cosf(t) - 2 * cosf(2 * t), -1.2f * sinf(3 * t)};
    };
    const Vec2 angle = 2 * pi * at.uv();
    const Vec3 along = normalize(curve(angle.x + 0.01f) - curve(angle.x - 0.01f));
    const Vec3 side = normalize(cross(along, Vec3{0, 0, 1})), over = cross(along, side);
    vertices[at.linear()] = curve(angle.x) + 0.2f * (side * cosf(angle.y) + over * sinf(angle.y));

    const auto index = [&](int x, int y) {
        return (at.y + y) % at.height * at.width + (at.x + x) % at.width;
    };
    triangles[2 * at.linear()] = {index(0, 0), index(1, 0), index(1, 1)};
    triangles[2 * at.linear() + 1] = {index(0, 0), index(1, 1), index(0, 1)};
}

// Redraws GL's picture as a print, to the right of `divide`. A Texture reads a pixel's neighbours
// safely, even at the picture's edge.
BATON_KERNEL(print_picture, Index2 at, Texture<Rgba16f> colours, Texture<float> depths,
             Surface<Rgba16f> print, float divide, float pen) {
    const Vec2 here = Vec2(IVec2(at)) + 0.5f;
    const Vec4 colour = colours.sample_pixels(here);
    if (here.x < divide) return print.write(at, colour);

    // An outline is where the depth jumps. 1 - depth is about one over the distance.
    const auto nearness = [&](Vec2 offset) {
        return 1 - depths.sample_pixels(here + pen * offset);
    };
    float jump = 0;
    for (int i = 0; i < 8; ++i)
        jump = max(jump, nearness({cosf(pi / 4 * float(i)), sinf(pi / 4 * float(i))}) /
                             (nearness({}) + 1e-6f));
    const float edge = smoothstep(1.03f, 1.06f, jump);

    // A halftone screen: dots on a slanted grid, which grow where the picture is dark.
    const Vec2 cell = fract(Vec2{here.x + here.y, here.x - here.y} / (4.5f * pen)) - 0.5f;
    const float radius = 0.72f * (1 - sqrtf(clamp(colour.x, 0, 1)));
    const float shade = smoothstep(-0.08f, 0.08f, radius - length(cell));

    const Vec3 paper{3.2f, 2.6f, 1.7f}, red{2.4f, 0.2f, 0.07f}, ink{0.01f, 0.012f, 0.04f};
    print.write(at, {mix(nearness({}) > 0 ? mix(red, ink, shade) : paper, ink, edge), 1});
}

} // namespace lessons
