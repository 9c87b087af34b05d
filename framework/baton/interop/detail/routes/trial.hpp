// Private to interop/: tries a route on a resource of its own.
#pragma once

#include <baton/interop/detail/routes/transport.hpp>

namespace baton::detail {

/// Throws unless data arrives, frame after frame. Error codes do not tell whether sharing works,
/// and nothing promises that exported memory is seen by both sides.
void prove_route(Route route, const gl::Context& context, const Device& device);

/// Microseconds for a frame in which the device hands this over and GL takes it into its own
/// memory.
double time_route(Route route, Load load, const gl::Context& context, const Device& device);

} // namespace baton::detail
