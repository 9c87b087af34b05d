// The framebuffer that draws go to, and how they blend with its contents.
#pragma once

#include <baton/gl/context.hpp>
#include <baton/kernel/vector.hpp>

#include <optional>

namespace baton::gl {

enum class Blend {
    none,
    over, ///< Colours are premultiplied by alpha.
    add,
    /// As `over`, for a canvas's scene. It takes alpha toward -1, which marks display colours: they
    /// are linear, but get no exposure, bloom or tone curve.
    display,
};

/// While it lives, draws go to the whole of a framebuffer; 0 is the window's. The destructor
/// restores the previous target, if the context is current then.
class [[nodiscard]] DrawTarget {
public:
    DrawTarget(const Context& context, unsigned framebuffer, IVec2 size);
    /// To part of it. Each box is x, y, width and height.
    DrawTarget(const Context& context, unsigned framebuffer, IVec4 viewport, IVec4 scissor);
    DrawTarget(const DrawTarget&) = delete;
    DrawTarget& operator=(const DrawTarget&) = delete;
    ~DrawTarget();

private:
    Context context_;
    int framebuffer_ = 0;
    bool scissor_ = false;
    IVec4 viewport_{};
    std::optional<IVec4> scissor_box_;
};

} // namespace baton::gl
