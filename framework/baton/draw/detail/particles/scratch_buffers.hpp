// Memory that the rasterisers keep between frames.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/interop/shared.hpp>
#include <kernels/draw/particles/tiles.hpp>

namespace baton::detail {

/// Reallocates the buffer unless it has this extent already. A new one is set to zero.
template <class T>
Buffer<T>& ensure_extent(std::optional<Buffer<T>>& buffer, Queue& queue, const Extent& extent,
                         const char* label) {
    if (!buffer || buffer->extent() != extent)
        queue.zero(buffer.emplace(queue.device(), extent, label));
    return *buffer;
}

/// The capacity that a buffer of `size` needs for `count` elements. It grows by at least half,
/// since the count may rise again in the next frame.
inline Index grown_capacity(Index count, Index size) {
    return count <= size ? size : max(count, size + size / 2);
}

/// Owns the memory of a `TileList`.
class TileStorage {
public:
    explicit TileStorage(const Device& device)
        : tiles_(device, device.backend() == Backend::cuda ? 1 << 20 : 0, "large particles"),
          count_(device, 1, "large particle count") {}

    TileList start(Queue& queue) {
        queue.zero(count_);
        return {{tiles_.data(), tiles_.size()}, count_.data()};
    }
    /// The size of the launch that draws the listed tiles.
    Index threads() const {
        return tiles_.size() > 0 ? TileList::group_count * TileList::lanes : 0;
    }

private:
    Buffer<Tile> tiles_;
    Buffer<Uint64> count_;
};

} // namespace baton::detail
