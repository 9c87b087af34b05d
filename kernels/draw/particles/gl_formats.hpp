// Writes packed colours and draw commands in the layouts that GL reads.
#pragma once

#include <baton/kernel.hpp>

namespace baton::detail {

/// Packs a colour into three 9-bit channels and a shared exponent, as in GL_RGB9_E5.
BATON_FN Uint32 pack_rgb9e5(Vec3 light) {
    light = clamp(light, 0, 6e4f);
    const float brightest = max(max(light.x, light.y), max(light.z, 0x1p-16f));
    const Uint32 exponent = (bits_as<Uint32>(brightest) >> 23) - 111;
    const Vec3 scaled = light * bits_as<float>((151 - exponent) << 23) + 0.5f;
    const auto channel = [](float value) { return Uint32(min(int(value), 511)); };
    return channel(scaled.x) | channel(scaled.y) << 9 | channel(scaled.z) << 18 | exponent << 27;
}

/// Fills a `DrawCommand` for `count` vertices and one instance.
BATON_FN void write_draw_command(Uint32* command, Index count) {
    command[0] = Uint32(count);
    command[1] = 1;
    command[2] = command[3] = command[4] = 0;
}

} // namespace baton::detail
