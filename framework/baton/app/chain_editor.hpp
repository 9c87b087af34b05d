// A widget for `Frame::ui`, in which the user builds a chain of filters.
#pragma once

#include <baton/algorithms/filters.hpp>
#include <baton/timing/timeline.hpp>

namespace baton::ui {

/// A card for each filter, with its sliders and time, and a list to add more from.
class ChainEditor {
public:
    /// True if the user changed the chain. Times are shown if there is one for each filter.
    bool draw(std::vector<Filter>& chain, std::span<const double> times_us);
    /// The same, with the times that the chain's queue has put in `timeline`.
    bool draw(FilterChain& chain, const Timeline& timeline);

private:
    void draw_matrix(Filter& filter);

    std::string matrix_problem_;
};

} // namespace baton::ui
