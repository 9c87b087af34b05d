// Where draws go, and how they meet what is there.
#pragma once

#include <baton/kernel/vector.hpp>

namespace baton::gl {

enum class Blend {
    none,
    over, ///< Colours are premultiplied by alpha.
    add,
};

/// Draws go to a whole framebuffer; 0 is the window's.
class [[nodiscard]] DrawTarget {
public:
    DrawTarget(unsigned framebuffer, int width, int height);
    DrawTarget(const DrawTarget&) = delete;
    DrawTarget& operator=(const DrawTarget&) = delete;
    ~DrawTarget();

private:
    int framebuffer_;
    bool scissor_;
    IVec4 viewport_;
};

} // namespace baton::gl
