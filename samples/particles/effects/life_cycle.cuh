// A step is `age_motes`, `count_births`, a compaction of the flags, `gather_motes` and
// `settle_motes`. In kernel names and buffer labels, a mote is a particle of an effect.
#pragma once

#include "curl_noise.hpp"
#include "emitter.hpp"

namespace particles {

using baton::Span;

struct alignas(16) ParticleState {
    Vec3 position;
    float life; ///< From 0 at birth to 1 at death.
    Vec3 velocity;
    baton::Half lifetime;
    baton::Uint16 emitter;
};

/// Totals since the start.
struct Counters {
    Uint64 births, deaths;
};

struct EffectStep {
    Flow flow;
    float dt, time;
    Uint32 births, emitters;
    float all_shares;
    Uint64 seed;
};

BATON_FN ParticleState spawn_particle(const EffectStep& step, const Emitter* emitters,
                                      Uint64 number) {
    baton::Random random{step.seed, number};

    // Pick an emitter, weighted by their shares.
    baton::Uint16 which = 0;
    for (float pick = random.uniform() * step.all_shares;
         which + 1u < step.emitters && pick >= emitters[which].share; ++which)
        pick -= emitters[which].share;
    const Emitter& emitter = emitters[which];

    // Sample a position, a velocity and a lifetime.
    const auto in_ball = [&] {
        const Vec3 direction = random.direction();
        return direction * cbrtf(random.uniform());
    };
    const Vec3 position = emitter.position + in_ball() * emitter.radius;
    const Vec3 velocity = emitter.velocity + in_ball() * emitter.spread;
    const float lifetime = emitter.lifetime * random.uniform(0.5f, 1);
    // It is born at a random moment of the step, so that a jet does not come in pulses.
    const float age = baton::min(step.dt, lifetime) * random.uniform();
    return {position + velocity * age, age / lifetime, velocity, lifetime, which};
}

/// Two octaves of curl noise, which scroll different ways so that the pattern keeps changing.
BATON_FN Vec3 air_velocity(const Flow& flow, Vec3 position, float time) {
    if (flow.turbulence == 0) return {};
    const Vec3 at = position / flow.eddy_size;
    return (curl_noise(at - Vec3{0.1f, 0.45f, 0.05f} * time) +
            curl_noise(at * 2.7f + Vec3{0.4f, -0.6f, -0.3f} * time + 17.3f) * 0.6f) *
           (1.5f * flow.turbulence);
}

BATON_FN Vec3 attraction(const Attractor& attractor, Vec3 position) {
    const Vec3 offset = attractor.position - position;
    const float squared = dot(offset, offset);
    const Vec3 toward = offset * baton::inverse_sqrt(squared + 0.01f);
    return (toward + cross(toward, Vec3{0, 0.35f, 0})) * (attractor.strength / (1 + 2 * squared));
}

BATON_FN void advance_particle(ParticleState& particle, const EffectStep& step) {
    const Flow& flow = step.flow;
    const Vec3 push = flow.gravity + attraction(flow.attractor, particle.position) +
                      air_velocity(flow, particle.position, step.time) * flow.drag;
    // Drag is integrated implicitly, so it is stable at any time step.
    particle.velocity = (particle.velocity + push * step.dt) / (1 + flow.drag * step.dt);
    particle.position += particle.velocity * step.dt;
    if (particle.position.y < -1) {
        particle.position.y = -1;
        particle.velocity.y = fabsf(particle.velocity.y) * flow.bounce;
    }
    particle.life += step.dt / particle.lifetime;
}

BATON_KERNEL(set_emitter, Index /*only*/, Emitter* target, Emitter emitter) {
    *target = emitter;
}

/// Advances the live particles, spawns new ones in the slots after them, and flags the survivors.
BATON_KERNEL(age_motes, Index i, EffectStep step, const Emitter* emitters, const Uint32* live,
             Counters* counters, Span<ParticleState> states, Span<baton::Uint8> keep,
             Uint32* blown_up) {
    if (i >= Index{*live} + step.births) {
        keep[i] = 0;
        return;
    }
    ParticleState particle =
        i < *live ? states[i] : spawn_particle(step, emitters, counters->births + i - *live);
    if (i < *live) advance_particle(particle, step);
    if (!is_finite(particle.position) || !is_finite(particle.velocity * particle.velocity))
        *blown_up = 1;
    states[i] = particle;
    keep[i] = particle.life < 1;
    if (!keep[i]) baton::atomic_add(counters->deaths, 1);
}

/// Must run before the compaction changes `live`.
BATON_KERNEL(count_births, Index /*only*/, Index wanted, Index capacity, const Uint32* live,
             Counters* counters) {
    counters->births += baton::min(wanted, capacity - *live);
}

/// The survivors cannot be compacted in place, so this gathers them into `positions` and `colours`,
/// which are about to be rewritten anyway. Each one's emitter replaces its old index in `kept`.
BATON_KERNEL(gather_motes, Index i, const Uint32* live, Span<Uint32> kept,
             const ParticleState* from, Span<Vec4> positions, Span<Vec4> colours) {
    if (i >= *live) return;
    const ParticleState particle = from[kept[i]];
    positions[i] = {particle.position, particle.life};
    colours[i] = {particle.velocity, float(particle.lifetime)};
    kept[i] = particle.emitter;
}

/// Copies the gathered survivors back, and writes their positions, sizes and colours for drawing.
BATON_KERNEL(settle_motes, Index i, const Uint32* live, const Uint32* kept, const Emitter* emitters,
             Span<ParticleState> to, Span<Vec4> positions, Span<Vec4> colours) {
    if (i >= *live) return;
    const Vec4 position_and_life = positions[i], velocity_and_lifetime = colours[i];
    const ParticleState particle{position_and_life.xyz(), position_and_life.w,
                                 velocity_and_lifetime.xyz(), velocity_and_lifetime.w,
                                 baton::Uint16(kept[i])};
    const Emitter& emitter = emitters[particle.emitter];
    const int segment = baton::min(int(particle.life * 3), 2);
    to[i] = particle;
    positions[i] = {particle.position,
                    baton::mix(emitter.birth_size, emitter.end_size, particle.life)};
    colours[i] = mix(emitter.colours[segment], emitter.colours[segment + 1],
                     particle.life * 3 - float(segment));
}

BATON_KERNEL(mote_energies, Index i, const ParticleState* states, Span<float> energies) {
    energies[i] = dot(states[i].velocity, states[i].velocity) / 2;
}

} // namespace particles
