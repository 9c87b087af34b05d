#pragma once

#include <baton/kernel/portable.hpp>

namespace nbody {

/// What a body stands for in a picture. It makes no difference to gravity.
enum class Role : baton::Uint8 {
    star,
    gas,
    dark,
    // Scenes give these to some of their stars, for pictures of millions.
    dust,
    cluster, ///< Of young stars.
    unseen,  ///< So that a disc fades at its rim.
};

struct Looks {
    float youth; ///< How blue a star is drawn, from 0 to 1.
    Role role;
};

} // namespace nbody
