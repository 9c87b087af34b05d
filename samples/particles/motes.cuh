// A step is `age_motes`, `count_births`, a compaction of the flags, `gather_motes` and
// `settle_motes`.
#pragma once

#include "curl_noise.hpp"
#include "emitter.hpp"

namespace particles {

using baton::Span;

struct alignas(16) MoteState {
    Vec3 position;
    float life; ///< From 0 at birth to 1 at death.
    Vec3 velocity;
    baton::Half lifetime;
    baton::Uint16 emitter;
};

struct Ledger {
    Uint64 births, deaths;
};

struct MoteStep {
    Flow flow;
    float dt, time;
    Uint32 births, emitters;
    float all_shares;
    Uint64 seed;
};

BATON_FN MoteState new_mote(const MoteStep& step, const Emitter* emitters, Uint64 number) {
    baton::Random random{step.seed, number};
    baton::Uint16 which = 0;
    for (float lot = random.uniform() * step.all_shares;
         which + 1u < step.emitters && lot >= emitters[which].share; ++which)
        lot -= emitters[which].share;
    const Emitter& emitter = emitters[which];

    const auto in_ball = [&] {
        const Vec3 direction = random.direction();
        return direction * cbrtf(random.uniform());
    };
    const Vec3 position = emitter.position + in_ball() * emitter.radius;
    const Vec3 velocity = emitter.velocity + in_ball() * emitter.spread;
    const float lifetime = emitter.lifetime * random.uniform(0.5f, 1);
    // Born at any moment of the step, so that a jet does not come in pulses.
    const float age = baton::min(step.dt, lifetime) * random.uniform();
    return {position + velocity * age, age / lifetime, velocity, lifetime, which};
}

/// Two sizes of eddy, which drift different ways, so that the pattern keeps changing.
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

BATON_FN void drift(MoteState& mote, const MoteStep& step) {
    const Flow& flow = step.flow;
    const Vec3 push = flow.gravity + attraction(flow.attractor, mote.position) +
                      air_velocity(flow, mote.position, step.time) * flow.drag;
    // Drag is implicit, so that no step is too long for it.
    mote.velocity = (mote.velocity + push * step.dt) / (1 + flow.drag * step.dt);
    mote.position += mote.velocity * step.dt;
    if (mote.position.y < -1) {
        mote.position.y = -1;
        mote.velocity.y = fabsf(mote.velocity.y) * flow.bounce;
    }
    mote.life += step.dt / mote.lifetime;
}

BATON_KERNEL(set_emitter, Index /*only*/, Emitter* target, Emitter emitter) {
    *target = emitter;
}

/// The living age, and the slots after theirs take the newly born.
BATON_KERNEL(age_motes, Index i, MoteStep step, const Emitter* emitters, const Uint32* live,
             Ledger* ledger, Span<MoteState> motes, Span<baton::Uint8> keep, Uint32* blown_up) {
    if (i >= Index{*live} + step.births) {
        keep[i] = 0;
        return;
    }
    MoteState mote = i < *live ? motes[i] : new_mote(step, emitters, ledger->births + i - *live);
    if (i < *live) drift(mote, step);
    if (!is_finite(mote.position) || !is_finite(mote.velocity * mote.velocity)) *blown_up = 1;
    motes[i] = mote;
    keep[i] = mote.life < 1;
    if (!keep[i]) baton::atomic_add(ledger->deaths, 1);
}

/// Before `live` changes.
BATON_KERNEL(count_births, Index /*only*/, Index wanted, Index capacity, const Uint32* live,
             Ledger* ledger) {
    ledger->births += baton::min(wanted, capacity - *live);
}

/// The survivors cannot move down in place, so they wait in the buffers that are about to be
/// rewritten anyway. Each one's emitter takes the place of its old index.
BATON_KERNEL(gather_motes, Index i, const Uint32* live, Span<Uint32> kept, const MoteState* from,
             Span<Vec4> positions, Span<Vec4> colours) {
    if (i >= *live) return;
    const MoteState mote = from[kept[i]];
    positions[i] = {mote.position, mote.life};
    colours[i] = {mote.velocity, float(mote.lifetime)};
    kept[i] = mote.emitter;
}

BATON_KERNEL(settle_motes, Index i, const Uint32* live, const Uint32* kept, const Emitter* emitters,
             Span<MoteState> to, Span<Vec4> positions, Span<Vec4> colours) {
    if (i >= *live) return;
    const Vec4 place = positions[i], motion = colours[i];
    const MoteState mote{place.xyz(), place.w, motion.xyz(), motion.w, baton::Uint16(kept[i])};
    const Emitter& emitter = emitters[mote.emitter];
    const int third = baton::min(int(mote.life * 3), 2);
    to[i] = mote;
    positions[i] = {mote.position, baton::mix(emitter.birth_size, emitter.end_size, mote.life)};
    colours[i] =
        mix(emitter.colours[third], emitter.colours[third + 1], mote.life * 3 - float(third));
}

BATON_KERNEL(mote_energies, Index i, const MoteState* motes, Span<float> energies) {
    energies[i] = dot(motes[i].velocity, motes[i].velocity) / 2;
}

} // namespace particles
