// A painter, and small pictures of what it draws.
#pragma once

#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <glad/gl.h>

namespace baton::test {

/// As 0xAABBGGRR, row by row from the bottom.
using Pixels = std::vector<Uint32>;

inline constexpr Uint32 black = 0xff000000, white = 0xffffffff;
inline constexpr Uint32 red = 0xff0000ff, green = 0xff00ff00, blue = 0xffff0000;

class Painting : public OnEachRoute {
protected:
    void TearDown() override { painter_.reset(); }
    Painter& painter() { return painter_ ? *painter_ : painter_.emplace(interop()); }

    /// With a depth buffer. What is not drawn on is 0.
    Pixels picture(IVec2 size, const std::function<void()>& draw) {
        const gl::Framebuffer target{context(), size, {.depth = true}};
        const gl::DrawTarget bound = target.bind();
        target.clear({});
        draw();
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        return pixels_of(target.colour());
    }

    template <class T> Buffer<T> buffer_of(const std::vector<T>& values, Index rows = 1) {
        Buffer<T> buffer{queue().device(), {values.size() / rows, rows}};
        queue().copy(values, buffer);
        return buffer;
    }

private:
    std::optional<Painter> painter_;
};

} // namespace baton::test
