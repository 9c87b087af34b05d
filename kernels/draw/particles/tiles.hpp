// Shares the pixels of large particles among many threads.
#pragma once

#include <kernels/draw/particles/camera_transform.hpp>

namespace baton::detail {

/// GL composites a rasterised image in squares of this side, and skips those with nothing in them.
inline constexpr int patch_side = 32;

/// A square of a large particle's pixels.
struct Tile {
    static constexpr int side = 32;
    Uint32 particle;
    Uint16 column, row; ///< Within the particle's box.
};

/// One thread draws a small particle itself. It splits a large one into tiles and lists them here,
/// for a second launch in which a group of threads draws each tile.
struct TileList {
    static constexpr int lanes_across = 8, lanes = lanes_across * lanes_across;
    static constexpr Index group_count = 4096;

    Span<Tile> tiles; ///< Empty where threads are few and gain nothing by sharing.
    Uint64* count;

    /// Calls `draw(pixel)` for each pixel of a small box. Lists the tiles of a large one for
    /// `draw_deferred`, and then returns false.
    template <class Draw>
    BATON_FN bool draw_or_defer(Index particle, PixelBox box, Draw draw) const {
        constexpr int max_pixels_per_thread = 200;
        const IVec2 size = box.high - box.low;
        if (tiles.size() == 0 || size.x * size.y <= max_pixels_per_thread) {
            for_each_pixel(box, 1, draw);
            return true;
        }

        // Reserve a slot for each tile, and draw here any that the list has no space for.
        const IVec2 across = (size + (Tile::side - 1)) / Tile::side;
        Uint64 slot = atomic_add(*count, Uint64(across.x) * Uint64(across.y));
        for (int row = 0; row < across.y; ++row)
            for (int column = 0; column < across.x; ++column, ++slot) {
                const Tile tile{Uint32(particle), Uint16(column), Uint16(row)};
                if (slot < tiles.size())
                    tiles[slot] = tile;
                else
                    for_each_pixel(tile_box(box, tile), 1, draw);
            }
        return false;
    }

    /// Draws the listed tiles, in a launch of `group_count * lanes` threads. `shape_of(particle)`
    /// returns something with a `box`.
    template <class ShapeOf, class Draw>
    BATON_FN void draw_deferred(Index thread, ShapeOf shape_of, Draw draw) const {
        const int lane = int(thread % lanes);
        const Index end = min(Index(*count), tiles.size());
        for (Index i = thread / lanes; i < end; i += group_count) {
            const auto shape = shape_of(tiles[i].particle);
            PixelBox box = tile_box(shape.box, tiles[i]);
            box.low += IVec2{lane % lanes_across, lane / lanes_across};
            for_each_pixel(box, lanes_across, [&](IVec2 pixel) { draw(shape, pixel); });
        }
    }

private:
    BATON_FN static PixelBox tile_box(PixelBox box, Tile tile) {
        const IVec2 low = box.low + Tile::side * IVec2{tile.column, tile.row};
        return {low, min(low + Tile::side, box.high)};
    }
    template <class Draw> BATON_FN static void for_each_pixel(PixelBox box, int step, Draw draw) {
        for (int y = box.low.y; y < box.high.y; y += step)
            for (int x = box.low.x; x < box.high.x; x += step) draw(IVec2{x, y});
    }
};

} // namespace baton::detail
