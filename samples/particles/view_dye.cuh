// Gives each sphere a place in the palette that stays with it.
#pragma once

#include <baton/kernel.hpp>

namespace particles {

/// The simulation keeps each sphere's number in its velocity.
BATON_FN baton::Index number_of(baton::Vec4 velocity) {
    return baton::bits_as<baton::Uint32>(velocity.w);
}

/// Slanting layers through a block, so that its top shows as many colours as its sides.
/// `width` is the block's, along x.
BATON_KERNEL(mix_dyes, baton::Index i, baton::Span<const baton::Vec4> positions,
             baton::Span<const baton::Vec4> velocities, float width,
             baton::Span<baton::Unorm8> dyes) {
    const baton::Vec4 place = positions[i];
    const float across = 1 - (place.x + 1) / width, deep = 0.5f - 0.5f * place.z;
    dyes[number_of(velocities[i])] = 0.45f * place.w + 0.55f * across + 0.14f * deep - 0.1f;
}

/// Without `dyes`, the palette goes to and fro as the stream goes on.
BATON_KERNEL(dye_spheres, baton::Index i, baton::Span<const baton::Vec4> positions,
             baton::Span<const baton::Vec4> velocities, baton::Span<const baton::Unorm8> dyes,
             baton::Span<baton::Vec4> places) {
    const baton::Vec4 place = positions[i];
    const baton::Index number = number_of(velocities[i]);
    const float dye =
        dyes.size() > 0 ? float(dyes[number]) : fabsf(2 * baton::fract(2.5f * place.w + 0.5f) - 1);
    const float grain = baton::Random{1, number}.uniform(-0.025f, 0.025f);
    places[i] = {place.xyz(), dye + grain};
}

} // namespace particles
