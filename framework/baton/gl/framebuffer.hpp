#pragma once

#include <baton/gl/draw_target.hpp>
#include <baton/gl/texture.hpp>

namespace baton::gl {

struct FramebufferOptions {
    std::string label = "framebuffer";
    PixelFormat format = format_of<Rgba8>;
    bool depth = false;
};

/// A colour texture to draw into, with a depth buffer if asked.
class Framebuffer : public Object {
public:
    Framebuffer(const Context& context, IVec2 size, const FramebufferOptions& options = {});

    IVec2 size() const { return size_; }
    const Texture& colour() const { return colour_; }

    /// Draws go here while the result lives.
    DrawTarget bind() const { return {context(), id(), size_}; }
    void clear(Vec4 colour) const;

private:
    IVec2 size_;
    Texture colour_;
    std::optional<Object> depth_;
};

} // namespace baton::gl
