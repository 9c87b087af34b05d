#pragma once

#include <baton/draw/splat_scene.hpp>

namespace splats {

/// A cherry tree in blossom, in a glazed pot, from about `count` splats. y is up.
baton::SplatScene make_bonsai(baton::Index count, baton::Uint64 seed);

} // namespace splats
