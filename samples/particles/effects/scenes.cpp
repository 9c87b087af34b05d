// The emitters and forces of the built-in effects.
#include "effects.hpp"

#include <baton/kernel/maths.hpp>

namespace particles {
namespace {

/// A tall jet of gold, and a ring of blue arcs that cross over it.
Effect fountain() {
    Effect effect{.flow = {.gravity = {0, -1.7f, 0},
                           .drag = 0.25f,
                           .turbulence = 0.5f,
                           .eddy_size = 0.4f,
                           .bounce = 0.4f}};
    effect.emitters.push_back({.velocity = {0, 2.65f, 0},
                               .spread = 0.42f,
                               .share = 6,
                               .lifetime = 4.4f,
                               .birth_size = 0.006f,
                               .end_size = 0.008f,
                               .colours = {{1, 0.75f, 0.4f, 0.15f},
                                           {1, 0.5f, 0.12f, 0.6f},
                                           {1, 0.2f, 0.04f, 0.6f},
                                           {0.5f, 0.03f, 0.02f, 0}}});
    constexpr int arcs = 6;
    for (int i = 0; i < arcs; ++i) {
        const float angle = 2 * baton::pi * float(i) / arcs;
        const Vec3 out{std::cos(angle), 0, std::sin(angle)};
        effect.emitters.push_back(
            {.position = out * 0.9f + Vec3{0, -0.98f, 0},
             .radius = 0.01f,
             .velocity = Vec3{0, 1.75f, 0} - out * 0.42f + cross(out, Vec3{0, 0.38f, 0}),
             .spread = 0.09f,
             .share = 0.6f,
             .lifetime = 3.2f,
             .birth_size = 0.005f,
             .end_size = 0.007f,
             .colours = {{0.5f, 0.9f, 1, 0.12f},
                         {0.1f, 0.55f, 1, 0.4f},
                         {0.3f, 0.2f, 1, 0.5f},
                         {0.5f, 0.05f, 0.7f, 0}}});
    }
    return effect;
}

/// Three coloured plumes that lean together and turn grey.
Effect smoke() {
    Effect effect{.flow = {.gravity = {0, 0.75f, 0},
                           .drag = 2.5f,
                           .turbulence = 0.2f,
                           .eddy_size = 0.45f,
                           .bounce = 0}};
    const Vec3 dyes[]{{1, 0.3f, 0.06f}, {0.05f, 0.55f, 0.8f}, {0.8f, 0.1f, 0.45f}};
    float angle = 0.4f;
    for (const Vec3 dye : dyes) {
        const Vec3 out{std::cos(angle), 0, std::sin(angle)}, grey{0.55f};
        angle += 2 * baton::pi / 3;
        effect.emitters.push_back({.position = out * 0.5f + Vec3{0, -0.95f, 0},
                                   .radius = 0.05f,
                                   .velocity = Vec3{0, 0.7f, 0} - out * 0.35f,
                                   .spread = 0.12f,
                                   .lifetime = 7,
                                   .birth_size = 0.02f,
                                   .end_size = 0.075f,
                                   .colours = {{dye * 1.2f, 0.3f},
                                               {mix(dye, grey, 0.15f), 0.2f},
                                               {mix(dye, grey, 0.55f), 0.08f},
                                               {grey, 0}}});
    }
    return effect;
}

} // namespace

Effect make_effect(EffectScene scene, Index capacity) {
    // With more particles, each is smaller and fainter, so that their total coverage is the same.
    const bool is_smoke = scene == EffectScene::smoke;
    const float sparseness = std::min(1.0f, (is_smoke ? 8192.0f : 16384.0f) / float(capacity));
    const float size = std::pow(sparseness, is_smoke ? 0.4f : 0.3f);
    Effect effect = is_smoke ? smoke() : fountain();
    for (Emitter& emitter : effect.emitters) {
        emitter.birth_size *= size;
        emitter.end_size *= size;
        for (Vec4& colour : emitter.colours) colour.w *= sparseness / (size * size);
    }
    return effect;
}

} // namespace particles
