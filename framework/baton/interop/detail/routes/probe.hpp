// Tests and times a route, on a temporary resource.
#pragma once

#include <baton/interop/detail/routes/transport.hpp>

namespace baton::detail {

/// Sends several frames of data, and throws unless GL sees each. Error codes do not tell whether
/// sharing works, and nothing promises that exported memory is coherent between CUDA and GL.
void verify_route(Route route, const gl::Context& context, const Device& device);

/// Microseconds for a frame in which the device writes the payload and GL takes it into its own
/// memory.
double time_route(Route route, Payload payload, const gl::Context& context, const Device& device);

} // namespace baton::detail
