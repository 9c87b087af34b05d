// Where draws go, and how they meet what is there.
#pragma once

#include <baton/gl/context.hpp>
#include <baton/kernel/vector.hpp>

namespace baton::gl {

enum class Blend {
    none,
    over, ///< Colours are premultiplied by alpha.
    add,
};

/// Draws go to a whole framebuffer; 0 is the window's. As it ends, the old target comes back, if
/// its context is current then.
class [[nodiscard]] DrawTarget {
public:
    DrawTarget(const Context& context, unsigned framebuffer, IVec2 size);
    DrawTarget(const DrawTarget&) = delete;
    DrawTarget& operator=(const DrawTarget&) = delete;
    ~DrawTarget();

private:
    Context context_;
    int framebuffer_ = 0;
    bool scissor_ = false;
    IVec4 viewport_{};
};

} // namespace baton::gl
