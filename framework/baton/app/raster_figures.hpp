#pragma once

#include <baton/draw/raster.hpp>

namespace baton::ui {

/// For `Frame::ui`: the path in use, and what each took when they were last measured.
void raster_figures(const RasterChoice& choice);

} // namespace baton::ui
