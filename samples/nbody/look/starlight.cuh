// Millions of bodies as a photograph. Each adds its light to one pixel; where few do, the sum is
// blurred until it is smooth. Dust dims and reddens what lies behind it, and the stars that are
// bright enough to be seen alone are drawn as points.
#pragma once

#include <nbody/look/smoothing.cuh>
#include <nbody/look/stars.cuh>

namespace nbody {

/// Adds to all four numbers atomically, in one instruction where the GPU has it.
BATON_FN void accumulate(Vec4& sum, Vec4 amount) {
#if __CUDA_ARCH__ >= 900 && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1201
    atomicAdd(reinterpret_cast<float4*>(&sum), baton::bits_as<float4>(amount));
#else
    for (int i = 0; i < 4; ++i)
        if (amount[i] != 0) baton::atomic_add(sum[i], amount[i]);
#endif
}

struct StarlightParams {
    baton::Mat4 to_clip;
    float depth;    ///< Of the camera's target.
    float light;    ///< What a body at that depth adds to a pixel.
    float glow;     ///< How much of the smooth light is shown.
    float dust;     ///< What one of dust there adds to the optical depth of a pixel of its map.
    float max_star; ///< The radius of the largest point, in pixels.
    bool by_speed;
};

struct Projected {
    Vec2 uv;
    float depth;  ///< Relative to the target's.
    float weight; ///< The inverse square of the distance: 1 at the target. 0 if it is not in view.

    BATON_FN Projected(Vec4 position, const StarlightParams& params) {
        const Vec4 clip = params.to_clip * Vec4{position.xyz(), 1};
        const float inverse = 1 / clip.w, nearness = params.depth * inverse;
        uv = clip.xy() * (0.5f * inverse) + 0.5f;
        depth = clip.w - params.depth;
        // What comes very near fades out, so that it does not flash as it passes.
        weight = clip.w > 0 && uv.x >= 0 && uv.x < 1 && uv.y >= 0 && uv.y < 1
                     ? nearness * nearness * baton::smoothstep(60, 20, nearness)
                     : 0;
    }
    BATON_FN IVec2 pixel(IVec2 size) const { return min(IVec2(uv * Vec2(size)), size - 1); }
};

/// In `dust`, y and z sum the weighted depths and their squares.
BATON_KERNEL(add_dust, Index i, Span<const Vec4> positions, Span<const Traits> traits,
             StarlightParams params, Span2<Vec4> dust) {
    if (traits[i].role != Role::dust && traits[i].role != Role::gas) return;
    const Projected at{positions[i], params};
    if (at.weight > 0)
        accumulate(dust[at.pixel(dust.size())],
                   at.weight * Vec4{1, at.depth, at.depth * at.depth, at.weight});
}

/// Dust lies where gas has been squeezed, so what stands above its surroundings counts for the
/// most. Where it is densest, new stars burn it away. Replaces x by the optical depth, y by the
/// mean depth, z by the thickness, and w by how much brighter the young stars are.
BATON_KERNEL(shape_dust, Index2 at, Span2<const Vec4> wide, StarlightParams params,
             Span2<Vec4> dust) {
    const Vec4 sums = dust[at];
    const Vec2 place = clamp(at.uv() * Vec2(wide.size()) - 0.5f, 0, 1e9f), far = fract(place);
    const float around = filtered<2>(wide, IVec2(place), {1 - far.x, far.x}, {1 - far.y, far.y}).x;
    const float total = sums.x + 1e-20f, mean = sums.y / total,
                contrast = sums.x / (around + 1e-20f);
    const float depth =
        params.dust * sums.x * (0.55f + 1.3f * baton::smoothstep(0.6f, 1.9f, contrast));
    const float burst =
        baton::smoothstep(1.5f, 6, contrast) * baton::smoothstep(1, 6, params.dust * sums.x);
    dust[at] = {depth / (1 + 0.3f * depth) * (1 - 0.6f * burst), mean,
                sqrtf(baton::max(sums.z / total - mean * mean, 1e-5f)),
                0.8f + baton::smoothstep(0.6f, 1.9f, contrast)};
}

/// The share of light that passes this much dust. Blue suffers the most.
BATON_FN Vec3 through_dust(float optical_depth) {
    return exp(Vec3{-0.72f, -1, -1.35f} * optical_depth);
}

/// From old and yellow at 0 to young and blue at 1; or from slow to fast.
BATON_FN Vec3 colour_of_light(float tint, bool by_speed) {
    using baton::mix, baton::smoothstep;
    if (by_speed) return colour_of_speed(2 * tint, false);
    return mix(mix(Vec3{1.25f, 0.8f, 0.45f}, {0.72f, 0.78f, 0.98f}, smoothstep(0, 0.45f, tint)),
               {0.36f, 0.68f, 1.6f}, smoothstep(0.35f, 0.95f, tint));
}

BATON_FN void draw_star(Span2<Vec4> points, Vec2 centre, Vec3 light, float max_radius) {
    const float radius = baton::min(1.3f + 0.35f * sqrtf(light.y), max_radius);
    const IVec2 low = max(IVec2(centre - radius + 0.5f), IVec2(0));
    const IVec2 high = min(IVec2(centre + radius + 0.5f), points.size());
    for (int y = low.y; y < high.y; ++y)
        for (int x = low.x; x < high.x; ++x) {
            const Vec2 offset = (Vec2(IVec2{x, y}) + 0.5f - centre) / radius;
            if (const float fall = 1 - dot(offset, offset); fall > 0)
                accumulate(points[{x, y}],
                           {light * (fall * fall * fall * 4 / (baton::pi * radius * radius)), 0});
        }
}

/// In `glow`, y sums the weighted tints, and z the weight that is behind the dust.
BATON_KERNEL(add_starlight, Index i, Span<const Vec4> positions, Span<const Traits> all_traits,
             StarlightParams params, Span2<const Vec4> dust, Span2<Vec4> glow, Span2<Vec4> points) {
    const Traits traits = all_traits[i];
    if (traits.role == Role::dark || traits.role == Role::dust || traits.role == Role::unseen)
        return;
    const Vec4 position = positions[i];
    const Projected at{position, params};
    if (!(at.weight > 0)) return;

    // Take the dust along this line of sight as one layer, with a mean depth and a thickness.
    const Vec4 column = dust[at.pixel(dust.size())];
    const float behind = baton::smoothstep(-4, 0, (at.depth - column.y) / column.z);

    const bool is_young = traits.role == Role::cluster;
    const float tint = params.by_speed ? baton::min(position.w / 2, 1)
                       : is_young      ? 1
                                       : 0.66f * float(traits.youth);
    const float weight = at.weight * (is_young ? 4 * column.w : 1);
    accumulate(glow[at.pixel(glow.size())], weight * Vec4{1, tint, behind, weight});

    // Few stars are luminous, and each shows from the distance at which it stands out.
    baton::Random random{2, i};
    const float root = baton::inverse_sqrt(1.00002f - random.uniform());
    const float flux = params.light * weight * (is_young ? 0.12f : 0.02f) * root * sqrtf(root);
    constexpr float faintest = 0.12f;
    if (flux < faintest) return;
    const float kind = random.uniform();
    const Vec3 colour = is_young && !params.by_speed && kind < 0.3f
                            ? Vec3{2.4f, 0.45f, 0.9f} // Hydrogen, which the young stars light.
                            : colour_of_light(tint + 0.6f * (kind - 0.5f), params.by_speed);
    draw_star(points, at.uv * Vec2(points.size()),
              colour * through_dust(behind * column.x) *
                  (baton::min(flux, 200) * baton::smoothstep(faintest, 4 * faintest, flux)),
              params.max_star);
}

/// Smooths the glow's finest level, and makes the picture.
BATON_KERNEL(expose, Index2 at, Span2<const Vec4> glow, Span2<const Vec4> coarse_glow, float enough,
             Span2<const Vec4> dust, Span2<const Vec4> points, StarlightParams params,
             baton::Surface<baton::Rgba16f> picture) {
    const Vec4 sums = smoothed(glow, coarse_glow, at, enough);
    const float total = sums.x + 1e-20f, brightness = sums.x * params.light;
    const Vec3 passed = baton::mix(Vec3(1), through_dust(enlarged(dust, at).x), sums.z / total);
    // As astronomers do, compress the bright cores so that the faint tails show beside them.
    const float stretched = params.glow * brightness * powf(1 + brightness / 0.05f, -0.22f);
    const Vec3 light =
        colour_of_light(sums.y / total, params.by_speed) * passed * stretched + points[at].xyz();
    picture.write(at, Vec4{min(light, Vec3(6e4f)), 0});
}

} // namespace nbody
