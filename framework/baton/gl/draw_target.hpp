// The framebuffer that draws go to, and how they blend with its contents.
#pragma once

#include <baton/gl/context.hpp>
#include <baton/kernel/vector.hpp>

namespace baton::gl {

enum class Blend {
    none,
    over, ///< Colours are premultiplied by alpha.
    add,
};

/// While it lives, draws go to the whole of a framebuffer; 0 is the window's. The destructor
/// restores the previous target, if the context is current then.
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
