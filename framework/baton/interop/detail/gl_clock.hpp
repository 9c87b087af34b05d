#pragma once

#include <baton/gl/context.hpp>
#include <baton/timing/stage_timer.hpp>

namespace baton::detail {

/// A clock that times GL's work with timestamp queries, and shows labels as debug groups.
std::unique_ptr<StageClock> make_gl_clock(const gl::Context& context);

} // namespace baton::detail
