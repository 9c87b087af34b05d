#pragma once

#include <baton/draw/raster.hpp>

namespace baton::ui {

/// For `Frame::ui`: shows the raster path in use, and each path's last measured time.
void raster_figures(const RasterChoice& choice);

} // namespace baton::ui
