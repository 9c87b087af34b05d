#include "effects.hpp"

#include "life_cycle.cuh"

#include <particles/checks.hpp>

#include <baton/algorithms.hpp>

#include <algorithm>
#include <limits>

namespace particles {

using namespace baton;

namespace {

void check_settings(const Effect& effect, float seconds) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    check_range("time step", seconds, 0, unbounded);
    check_range("emission", effect.emission, 0, unbounded);
    check_range("drag", effect.flow.drag, 0, unbounded);
    check_range("eddy size", effect.flow.eddy_size, 1e-6, unbounded);
    check_range("number of emitters", double(effect.emitters.size()), 0, Effect::max_emitters);
    for (const Emitter& emitter : effect.emitters) {
        check_range("lifetime", emitter.lifetime, 1e-3, 60'000); // It is kept as a Half.
        check_range("share", emitter.share, 0, unbounded);
    }
}

} // namespace

struct Effects::State {
    State(Queue& user, const EffectOptions& options)
        : queue(&user), capacity(options.capacity), seed(options.seed),
          states(user.device(), capacity, "motes"),
          positions(user.device(), capacity, "mote positions"),
          colours(user.device(), capacity, "mote colours"), keep(user.device(), capacity, "flags"),
          kept(user.device(), capacity, "survivors"), live(user.device(), 1, "live count"),
          counters(user.device(), 1, "ledger"),
          emitters(user.device(), Effect::max_emitters, "emitters"),
          compact(user.device(), capacity), blow_up(user, "use weaker forces") {
        user.zero(live);
        user.zero(counters);
        user.zero(states);
        user.zero(positions);
        user.zero(colours);
    }

    /// Uploads changed emitters as kernel arguments, since a copy from the host would block. A
    /// removed emitter stays on the device, because its live particles still need its colours.
    void upload_emitters(Queue& on, const std::vector<Emitter>& wanted) {
        for (Index i = 0; i < wanted.size(); ++i)
            if (i >= uploaded.size() || uploaded[i] != wanted[i])
                on.launch(set_emitter, 1, emitters.data() + i, wanted[i]);
        uploaded = wanted;
    }

    EffectStep plan_step(const Effect& effect, float seconds) {
        double shares = 0, lifetimes = 0;
        for (const Emitter& emitter : effect.emitters) {
            shares += emitter.share;
            lifetimes += 0.75 * emitter.lifetime * emitter.share;
        }
        // Aim just below the capacity, since the live count fluctuates.
        if (shares > 0)
            births_due += 0.97 * double(capacity) * effect.emission * seconds * shares / lifetimes;
        const double births = std::floor(births_due);
        births_due -= births;
        time += seconds;
        return {.flow = effect.flow,
                .dt = seconds,
                .time = float(time),
                .births = Uint32(std::min(births, double(capacity))),
                .emitters = Uint32(effect.emitters.size()),
                .all_shares = float(shares),
                .seed = seed};
    }

    Queue* queue;
    Index capacity;
    Uint64 seed;
    double time = 0, births_due = 0;
    std::vector<Emitter> uploaded;
    Buffer<ParticleState> states;
    Buffer<Vec4> positions, colours;
    Buffer<Uint8> keep;
    Buffer<Uint32> kept, live;
    Buffer<Counters> counters;
    Buffer<Emitter> emitters;
    Compaction compact;
    BlowUpFlag blow_up;
};

Effects::Effects(Queue& queue, const EffectOptions& options) {
    check_count(queue.device(), options.capacity, bytes_each);
    state_ = std::make_unique<State>(queue, options);
}

Effects::Effects(Effects&&) noexcept = default;
Effects& Effects::operator=(Effects&&) noexcept = default;
Effects::~Effects() = default;

void Effects::advance(const Effect& effect, float seconds) {
    check_settings(effect, seconds);
    State& state = *state_;
    const auto stage = state.queue->time("effects");
    Queue queue = state.queue->share();
    state.upload_emitters(queue, effect.emitters);
    const EffectStep step = state.plan_step(effect, seconds);
    queue.launch(age_motes, state.capacity, step, state.emitters, state.live, state.counters,
                 state.states, state.keep, state.blow_up.device_flag());
    queue.launch(count_births, 1, step.births, state.capacity, state.live, state.counters);
    state.compact.indices(queue, state.keep, state.kept, state.live);
    queue.launch(gather_motes, state.capacity, state.live, state.kept, state.states,
                 state.positions, state.colours);
    queue.launch(settle_motes, state.capacity, state.live, state.kept, state.emitters, state.states,
                 state.positions, state.colours);
    state.blow_up.poll(queue);
}

Index Effects::capacity() const {
    return state_->capacity;
}

Index Effects::bytes() const {
    const State& state = *state_;
    return state.compact.bytes() + bytes_in(state.states, state.positions, state.colours,
                                            state.keep, state.kept, state.emitters);
}

const Buffer<Uint32>& Effects::live() const {
    return state_->live;
}

const Buffer<Vec4>& Effects::positions() const {
    return state_->positions;
}

const Buffer<Vec4>& Effects::colours() const {
    return state_->colours;
}

std::vector<EffectParticle> Effects::download() {
    std::vector<EffectParticle> alive(counts().live);
    const std::vector<ParticleState> all = state_->queue->download(state_->states);
    for (Index i = 0; i < alive.size(); ++i) alive[i] = {all[i].position, all[i].velocity};
    return alive;
}

double Effects::kinetic_energy() {
    Queue queue = state_->queue->share();
    Buffer<float> energies{queue.device(), counts().live, "energies"};
    queue.launch(mote_energies, energies.size(), state_->states, energies);
    return sum_of(queue, energies);
}

ParticleCounts Effects::counts() {
    Queue& queue = *state_->queue;
    state_->blow_up.wait_and_check(queue);
    const Counters counters = queue.download(state_->counters)[0];
    return {counters.births, counters.deaths, queue.download(state_->live)[0]};
}

} // namespace particles
