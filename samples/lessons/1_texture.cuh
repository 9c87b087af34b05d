#pragma once

#include <baton/kernel.hpp>
#include <baton/kernel/colour_map.hpp>

namespace lessons {
using namespace baton;

// How long z -> z * z + c takes to escape, as a number with no steps in it.
BATON_FN float escape_time(Vec2 z, Vec2 c) {
    constexpr int most_steps = 200;
    for (int step = 0; step < most_steps; ++step) {
        z = Vec2{z.x * z.x - z.y * z.y, 2 * z.x * z.y} + c;
        if (dot(z, z) > 256) return float(step) + 4 - log2f(log2f(dot(z, z)));
    }
    return 0; // It never does.
}

// This body runs once for each pixel, all at once on a GPU. `at` says which pixel is ours, and a
// Surface is how a kernel writes a texture.
BATON_KERNEL(paint_julia, Index2 at, Surface<Rgba8> image, Vec2 c, int samples) {
    Vec3 sum{};
    for (int i = 0; i < samples; ++i) { // Several points within the pixel smooth the edges.
        const Vec2 pixel = Vec2(IVec2(at)) + fract(0.5f + float(i) * Vec2{0.755f, 0.57f});
        const Vec2 z = 1.05f * (2 * pixel - Vec2(at.size())) / float(at.height);
        sum += colour_at(ColourMap::magma, 1 - expf(-escape_time(z, c) / 48));
    }
    image.write(at, {sum / float(samples), 1});
}

} // namespace lessons
