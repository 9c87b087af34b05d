#pragma once

#include <baton/kernel/matrix.hpp>

namespace baton {

/// Where the scene is seen from. GLM's matrices convert.
struct Viewpoint {
    Mat4 view, projection;
};

} // namespace baton
