#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/draw/lighting.hpp>
#include <baton/draw/numbers.hpp>

namespace baton::detail {

/// As `Splats::bulk`. It looks at a sample of them.
std::optional<Bounds> bulk_of_positions(Queue& queue, const StridedElements& positions);

} // namespace baton::detail
