// Private to draw/: memory that the rasterisers keep between frames.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/interop/shared.hpp>
#include <kernels/draw/particles/lens.hpp>

namespace baton::detail {

/// Gives a buffer this extent. A new one is set to zero.
template <class T>
Buffer<T>& fit(std::optional<Buffer<T>>& buffer, Queue& queue, const Extent& extent,
               const char* label) {
    if (!buffer || buffer->extent() != extent)
        queue.zero(buffer.emplace(queue.device(), extent, label));
    return *buffer;
}

/// StorageRequest for `count` in place of `size`, with some to spare if it had to grow a little, as
/// it may again in the next frame.
inline Index room_for(Index count, Index size) {
    return count <= size ? size : max(count, size + size / 2);
}

/// Holds a `TileList`.
class Tiles {
public:
    explicit Tiles(const Device& device)
        : tiles_(device, device.backend() == Backend::cuda ? 1 << 20 : 0, "large particles"),
          count_(device, 1, "large particle count") {}

    TileList start(Queue& queue) {
        queue.zero(count_);
        return {{tiles_.data(), tiles_.size()}, count_.data()};
    }
    /// The size of the launch that finishes the list.
    Index threads() const { return tiles_.size() > 0 ? TileList::teams * TileList::lanes : 0; }

private:
    Buffer<Tile> tiles_;
    Buffer<Uint64> count_;
};

} // namespace baton::detail
