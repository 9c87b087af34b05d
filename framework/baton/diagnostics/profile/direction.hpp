#pragma once

#include <baton/interop/route.hpp>

namespace baton::profile {

/// Which way data flows in a frame.
enum class Direction { to_gl, from_gl, both };

inline constexpr std::array all_directions{Direction::to_gl, Direction::from_gl, Direction::both};

/// "to-gl", "from-gl" or "both".
constexpr std::string_view to_string(Direction direction) {
    return std::array{"to-gl", "from-gl", "both"}.at(std::size_t(direction));
}

/// What kernels do with data that flows this way.
constexpr Access access_for(Direction direction) {
    return std::array{Access::write, Access::read, Access::read_write}.at(std::size_t(direction));
}

} // namespace baton::profile
