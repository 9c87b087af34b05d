// The viewer's own widgets.
#pragma once

#include <baton/algorithms/filters.hpp>

namespace filters {

/// Draws the red, green and blue histograms, in grey where they overlap.
void draw_histogram(std::span<const baton::LevelCounts> levels);

/// Button `index` of `count` equally wide buttons in a row. True if it was clicked.
bool row_button(const char* label, int index, int count);

} // namespace filters
