#pragma once

#include <baton/gl/object.hpp>

#include <glad/gl.h>

#include <deque>

namespace baton::detail {

/// Keeps the host from running more than two frames ahead of GL.
class FramePacer {
public:
    void end_frame(const gl::Context& context) {
        in_flight_.emplace_back(context);
        glFlush();
        if (in_flight_.size() <= 2) return;
        in_flight_.front().wait();
        in_flight_.pop_front();
    }

private:
    std::deque<gl::Fence> in_flight_;
};

} // namespace baton::detail
