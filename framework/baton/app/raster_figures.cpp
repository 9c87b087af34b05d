#include <baton/app/raster_figures.hpp>

#include <baton/app/widgets.hpp>
#include <baton/core/text.hpp>

namespace baton::ui {

void raster_figures(const RasterChoice& choice) {
    figure("Raster", to_string(choice.path()));
    if (const auto us = choice.cost_us(Raster::compute)) figure("By compute", format_duration(*us));
    if (const auto us = choice.cost_us(Raster::gl)) figure("By GL", format_duration(*us));
}

} // namespace baton::ui
