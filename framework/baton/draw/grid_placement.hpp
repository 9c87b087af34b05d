// Where a field or an image lies on the screen. Pixels count from the viewport's bottom left.
#pragma once

#include <baton/draw/viewpoint.hpp>

#include <optional>

namespace baton {

/// Where a field or image was drawn. In its coordinates, cell (i, j) runs from there to
/// (i + 1, j + 1).
struct GridPlacement {
    IVec2 cells{};
    DVec2 origin{};    ///< The pixel position of the coordinates (0, 0).
    DVec2 cell_size{}; ///< In pixels. y is negative if row 0 is at the top.
    IVec4 visible{};   ///< The x, y, width and height of the pixels that show cells.
    IVec2 viewport{};

    Vec2 to_cells(Vec2 pixel) const { return Vec2((DVec2(pixel) - origin) / cell_size); }
    Vec2 to_pixels(Vec2 at) const { return Vec2(origin + DVec2(at) * cell_size); }
    /// The cell that is shown at a pixel, if any.
    std::optional<IVec2> cell_at(Vec2 pixel) const;
    /// For points, lines and arrows in the grid's coordinates.
    Viewpoint viewpoint() const;
};

/// Which part of a field or image is shown.
struct GridZoom {
    double zoom = 1;        ///< At 1 it all just fits.
    DVec2 centre{0.5, 0.5}; ///< What is in the middle, from 0 to 1 across and up the picture.
    std::optional<Vec2> pointer{}; ///< The value of the cell under this pixel is written beside it.

    /// Pans by a drag, and zooms about `pivot` by steps of the wheel. `shown` is the last draw's.
    void handle(const GridPlacement& shown, Vec2 pivot, Vec2 drag, float wheel);
};

} // namespace baton
