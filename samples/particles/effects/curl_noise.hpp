// Curl noise: a random velocity field. With no divergence, it neither clumps nor thins particles.
#pragma once

#include <baton/kernel.hpp>

namespace particles {

/// A hashed vector for each point of a lattice, with each component from -1 to 1.
BATON_FN baton::Vec3 lattice_vector(baton::IVec3 at) {
    using baton::Uint32;
    Uint32 bits = Uint32(at.x) * 0x8da6b343 + Uint32(at.y) * 0xd8163841 + Uint32(at.z) * 0xcb1ab31f;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    bits = (bits ^ bits >> 13) * 0x297a2d39;
    const baton::IVec3 parts{int(bits >> 22), int(bits >> 12 & 1023), int(bits >> 2 & 1023)};
    return baton::Vec3(parts) / 511.5f - 1;
}

/// Eddies about a unit wide. Each corner of the point's cell has the potential w (v x d) / 2, where
/// v is its vector, d the offset from it, and w a weight that fades to 0 at the other corners.
BATON_FN baton::Vec3 curl_noise(baton::Vec3 point) {
    using baton::IVec3, baton::Vec3;
    const Vec3 cell = floor(clamp(point, -1e6f, 1e6f)), t = clamp(point - cell, 0, 1);
    const Vec3 rise = t * t * (3 - 2 * t), slope = 6 * t * (1 - t);
    Vec3 flow{};
    for (int index = 0; index < 8; ++index) {
        const IVec3 corner{index & 1, index >> 1 & 1, index >> 2};
        const Vec3 side{corner}, sign = 2 * side - 1;
        const Vec3 w = 1 - side + sign * rise;
        const Vec3 gradient = sign * slope * Vec3{w.y * w.z, w.x * w.z, w.x * w.y};
        const Vec3 v = lattice_vector(IVec3(cell) + corner);
        flow += v * (w.x * w.y * w.z) + cross(gradient, cross(v, t - side)) / 2;
    }
    return flow;
}

} // namespace particles
