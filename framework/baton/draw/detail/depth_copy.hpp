// Lets kernels see what hides their work.
#pragma once

#include <baton/interop/shared.hpp>

namespace baton::detail {

/// False if the current framebuffer is multisampled.
bool can_copy_depths();
/// Copies a viewport's depths. False if the framebuffer has none.
bool copy_depths(IVec4 viewport, SharedBuffer<float>& depths);

} // namespace baton::detail
