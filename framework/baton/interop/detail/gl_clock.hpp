#pragma once

#include <baton/gl/context.hpp>
#include <baton/timing/stage_timer.hpp>

namespace baton::gl {

/// Stamps with timestamp queries, and shows labels as debug groups.
std::unique_ptr<StageClock> make_clock(const Context& context, bool on_host_clock);

} // namespace baton::gl
