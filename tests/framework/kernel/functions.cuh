#pragma once

#include <baton/kernel.hpp>
#include <baton/kernel/glsl.hpp>

namespace baton::test::shading {

using namespace baton::glsl;

BATON_CONSTANT Vec3 palette[] = {{0, 0, 0.5f}, {1, 0.5f, 0}, {1, 1, 1}};

BATON_FN Vec3 palette_entry(Index i) {
    return palette[i % 3];
}

BATON_KERNEL(read_palette, Index i, Span<Vec3> colors) {
    colors[i] = palette_entry(i) + palette[0];
}

struct Check {
    Vec3 found, expected;
};

inline constexpr int check_count = 27;

/// `v` is (-1.5, 0, 2). It is an argument so that the compiler cannot work the results out.
BATON_KERNEL(call_glsl, Index /*only*/, Vec3 v, Span<Check> checks) {
    const Vec3 up{0, 1, 0}, slanted = normalize(Vec3{-v.x, -v.z, 0}); // (0.6, -0.8, 0)
    const Vec3 positive = abs(v) + 1;                                 // (2.5, 1, 3)
    const Check all[check_count]{
        {mod(v, 2), {0.5f, 0, 0}},
        {mod(v, Vec3{1, 1, -1.5f}), {0.5f, 0, -1}},
        {{mod(v.x, 1), float(mod(v.z, 0.75)), mod(7, 2.5f)}, {0.5f, 0.5f, 2}},
        {step(0, v), {0, 1, 1}},
        {step(v, Vec3(1)), {1, 1, 0}},
        {{step(v.x, -1), step(0.25f, v.y), float(step(2.0, v.z))}, {1, 0, 1}},
        {sign(v), {-1, 0, 1}},
        {Vec3(sign(IVec3(v))), {-1, 0, 1}},
        {max(v, 0.5f), {0.5f, 0.5f, 2}},
        {Vec3(DVec3{max(v.x, 0.5), min(1.0, v.z), max(v.y, -1.0f)}), {0.5f, 1, 0}},
        {min(1.0, v), {-1.5f, 0, 1}},
        {max(v, 0) + Vec3(min(IVec3(v), 1)), {-1, 0, 3}},
        {clamp(v, Vec3{-1, 1, 0}, Vec3{0, 2, 1}), {-1, 1, 1}},
        {smoothstep(-1, 3, v), {0, 0.15625f, 0.84375f}},
        {pow(positive, 2), {6.25f, 1, 9}},
        {pow(Vec3(4), v), {0.125f, 1, 16}},
        {log(exp(v)) + log2(exp2(v)), 2 * v},
        {atan(tan(v / 2)) + asin(sin(v / 2)), v},
        {acos(cos(positive)), positive},
        {asinh(sinh(v)) + atanh(tanh(v)) + acosh(cosh(positive)), 2 * v + positive},
        {round(v * 0.4f) + trunc(v * 0.9f), {-2, 0, 2}},
        {degrees(atan(v, -v.z)), {-143.1301f, 180, 135}},
        {{radians(90 * v.z), inversesqrt(2 * v.z), distance(v, Vec3{})}, {pi, 0.5f, 2.5f}},
        {reflect(slanted, up), {0.6f, 0.8f, 0}},
        {refract(slanted, up, 4 / 3.0f), {0.8f, -0.6f, 0}},
        {refract(slanted, up, 2), {0, 0, 0}},
        {faceforward(v, slanted, up) - faceforward(v, -slanted, up), 2 * v}};
    for (int i = 0; i < check_count; ++i) checks[i] = all[i];
}

} // namespace baton::test::shading
