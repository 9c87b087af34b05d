// The viewer's own widgets.
#pragma once

#include <baton/algorithms/filters.hpp>

namespace filters {

/// Red, green and blue, and grey where they overlap.
void draw_histogram(std::span<const baton::LevelCounts> levels);

/// The first of `count` buttons that share a row, or a later one.
bool row_button(const char* label, int place, int count);

} // namespace filters
