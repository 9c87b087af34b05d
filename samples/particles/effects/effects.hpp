// Particles that are born, drift and die on the device, without any drawing.
#pragma once

#include "emitter.hpp"

#include <baton/compute/buffer.hpp>

namespace particles {

enum class EffectScene {
    fountain, ///< Sparks, for additive sprites.
    smoke,    ///< Puffs, for sorted transparency.
};

/// Everything here may change between frames.
struct Effect {
    static constexpr Index max_emitters = 8;

    std::vector<Emitter> emitters;
    Flow flow;
    float emission = 1; ///< The birth rate: 1 keeps the buffers nearly full, and 0 stops births.
};

/// A scene that stays near the box from -1 to 1, with sizes and opacities that look alike at any
/// capacity.
Effect make_effect(EffectScene scene, Index capacity);

struct EffectOptions {
    Index capacity = 16384; ///< The most particles alive at once. Further births are dropped.
    Uint64 seed = 1;
};

struct EffectParticle {
    Vec3 position, velocity;
};

struct ParticleCounts {
    Uint64 births, deaths, live;
};

/// The queue must outlive it.
class Effects {
public:
    /// Starts with none alive. Throws `bad_usage`, with the limit, if memory is short.
    Effects(baton::Queue& queue, const EffectOptions& options);
    Effects(Effects&&) noexcept;
    Effects& operator=(Effects&&) noexcept;
    ~Effects();

    /// The device memory for each particle.
    static constexpr Index bytes_each = 73;

    /// One step. Throws `not_finite` a few frames after the motion has blown up; it never waits to
    /// find that out.
    void advance(const Effect& effect, float seconds);

    Index capacity() const;
    /// The device memory that it holds.
    Index bytes() const;

    /// A single element: the live count. Live particles come first in each buffer, oldest first.
    const baton::Buffer<Uint32>& live() const;
    /// Centres, and radii in w.
    const baton::Buffer<Vec4>& positions() const;
    /// Linear colour, not premultiplied, and opacity in w.
    const baton::Buffer<Vec4>& colours() const;

    // These wait for the device, and throw `not_finite` as `advance` does.
    /// The live particles, oldest first.
    std::vector<EffectParticle> download();
    /// Each particle has a mass of 1.
    double kinetic_energy();
    ParticleCounts counts();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace particles
