// The viewer's own widgets.
#pragma once

#include "jobs.hpp"

namespace filters {

/// A card for each filter, with its sliders and time, and a list to add more from.
class ChainEditor {
public:
    /// `times_us` may be of another length while the chain is being redone.
    void draw(Filters& chain, std::span<const double> times_us);

private:
    void draw_matrix(baton::Filter& filter);

    std::string matrix_problem_;
};

/// Red, green and blue, and grey where they overlap.
void draw_histogram(std::span<const baton::LevelCounts> levels);

/// The first of `count` buttons that share a row, or a later one.
bool row_button(const char* label, int place, int count);
/// A box for a line of text, or several. True when it has changed.
bool edit_text(const char* id, std::string& text, int lines = 1);

} // namespace filters
