// Where each sphere starts.
#pragma once

#include "grid.hpp"

namespace particles {

/// Layers of spheres: stacked on the floor as a block, or leaving a round nozzle as a stream.
struct Placement {
    /// A stream's layers are sunflower spirals. At this pitch, in radii, no spheres touch.
    static constexpr float spiral_pitch = 1.35f;
    static constexpr float stream_speed = 0.02f, stream_gap = 2.1f;

    baton::Uint64 seed;
    float radius, jitter;
    Uint32 count, per_layer;
    Uint32 per_row; ///< 0 for a stream.

    BATON_FN bool is_stream() const { return per_row == 0; }
    BATON_FN Uint32 layers() const { return Uint32(baton::divide_up(count, per_layer)); }

    /// `poured` is how many layers' worth of the stream has left the nozzle.
    BATON_FN Vec4 position(Uint32 id, float poured) const {
        const Uint32 layer = id / per_layer, slot = id % per_layer;
        const Vec3 ideal = is_stream() ? in_stream(layer, slot, poured) : in_block(layer, slot);
        baton::Random random{seed, id};
        const Vec3 offset{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};
        const float tint_noise = random.uniform(-0.025f, 0.025f);
        return {clamp(ideal + offset * (jitter * radius), radius - 1, 1 - radius),
                baton::clamp(tint(layer, ideal) + tint_noise, 0, 1)};
    }

    BATON_FN Vec3 velocity() const {
        return is_stream() ? Vec3{0.3f, -1, 0} * stream_speed : Vec3{};
    }

private:
    /// The palette coordinate. Along a stream it is a triangle wave. In a block it is a diagonal
    /// gradient, so that the top shows as many colours as the sides.
    BATON_FN float tint(Uint32 layer, Vec3 point) const {
        const float progress = (float(layer) + 0.5f) / float(layers());
        if (is_stream()) return fabsf(2 * baton::fract(2.5f * progress + 0.5f) - 1);
        const float across = 1 - (point.x + 1) / (2 * radius * float(per_row));
        return 0.45f * progress + 0.55f * across + 0.07f * (1 - point.z) - 0.1f;
    }

    BATON_FN Vec3 in_block(Uint32 layer, Uint32 slot) const {
        const Vec3 point{baton::Vec<Uint32, 3>{slot % per_row, layer, slot / per_row}};
        return (point * 2 + 1) * radius - 1;
    }

    BATON_FN Vec3 in_stream(Uint32 layer, Uint32 slot, float poured) const {
        const float turns = baton::fract(float(slot) * 0.381966f) + float(layer % 64) * 0.17f;
        const float out = spiral_pitch * radius * sqrtf(float(slot) + 0.5f);
        const Vec3 across{cosf(2 * baton::pi * turns), 0, sinf(2 * baton::pi * turns)};
        const float travelled = (poured - float(layer)) * stream_gap * radius;
        return Vec3{-0.5f, 1 - radius, 0} + across * out + velocity() * (travelled / stream_speed);
    }
};

} // namespace particles
