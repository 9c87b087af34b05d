#include <baton/draw/grid_placement.hpp>

namespace baton {

std::optional<IVec2> GridPlacement::cell_at(Vec2 pixel) const {
    const Vec2 inside = pixel - Vec2(visible.xy());
    if (!(inside.x >= 0 && inside.y >= 0 && inside.x < float(visible.z) &&
          inside.y < float(visible.w)))
        return {};
    const DVec2 at = floor((DVec2(pixel) - origin) / cell_size);
    return IVec2(min(max(at, DVec2(0)), DVec2(cells - 1)));
}

Viewpoint GridPlacement::viewpoint() const {
    const Vec2 scale(2 * cell_size / DVec2(viewport)), shift(2 * origin / DVec2(viewport) - 1);
    Viewpoint flat;
    flat.projection[0].x = scale.x;
    flat.projection[1].y = scale.y;
    flat.projection[2].z = 0;
    flat.projection[3] = {shift.x, shift.y, 0, 1};
    return flat;
}

void GridZoom::handle(const GridPlacement& shown, Vec2 pivot, Vec2 drag, float wheel) {
    constexpr double largest_cell = 256; // In pixels.
    const DVec2 cell = abs(shown.cell_size), size = cell * DVec2(shown.cells);
    const double most = max(zoom * largest_cell / max(cell.x, cell.y), 1.0);
    const double factor = clamp(zoom * pow(1.25, double(wheel)), 1.0, most) / zoom;
    const DVec2 middle =
        DVec2(shown.visible.xy()) + DVec2(IVec2{shown.visible.z, shown.visible.w}) / 2;
    const DVec2 corner = min(shown.origin, shown.origin + shown.cell_size * DVec2(shown.cells));
    // Start from the drawn position, not the stored centre: drawing clamps the pan.
    centre = (middle - corner - DVec2(drag) + (DVec2(pivot) - middle) * (1 - 1 / factor)) / size;
    zoom *= factor;
}

} // namespace baton
