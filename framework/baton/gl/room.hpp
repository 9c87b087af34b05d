// Whether GL could hold an object, asked before GL is.
#pragma once

#include <baton/gl/buffer.hpp>

#include <functional>

namespace baton::gl {

/// False if the machine has less memory free. NVIDIA's GL accepts any size, and then hangs.
bool could_hold(const Context& context, Index bytes, Buffer::Home home = Buffer::Home::gpu);

/// Calls `allocate` if there could be room. Throws `out_of_memory` unless that returns true and
/// leaves the buffer with `bytes`.
void allocate_buffer(const Object& buffer, Index bytes, Buffer::Home home,
                     const std::function<bool()>& allocate);

} // namespace baton::gl
