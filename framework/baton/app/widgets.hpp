// The overlay's own widgets, for samples to use in `Frame::ui`. Text is always shown as it is.
#pragma once

#include <baton/kernel/vector.hpp>
#include <baton/timing/timeline.hpp>

#include <span>

namespace baton::ui {

void heading(std::string_view text);
/// Dim, and wrapped to the panel at spaces.
void note(std::string_view text);
/// A label on the left, and its value on the right.
void figure(std::string_view label, std::string_view value);
/// Starts a row with a label, and leaves the rest of it for the next widget.
void label_row(std::string_view label, std::string_view help = {});
/// Shown while the pointer is on the last widget.
void tooltip(std::string_view text);
/// A box for a line of text, or several. True when it has changed.
bool text_box(const char* id, std::string& text, int lines = 1);
/// Where a widget lies on the screen.
struct Area {
    Vec2 corner, size;
};
/// Reserves a filled rectangle, as wide as the panel and `lines` high, for you to draw on.
Area backdrop(float lines);
/// A line graph, scaled to include all the values and 0.
void plot(std::span<const double> values);
/// One frame, with a lane each for the CPU, CUDA and GL, and the median cost of its hand-overs.
void frame_lanes(const Timeline& timeline);
/// A bar for the median time of each stage that still runs.
void stage_bars(const Timeline& timeline);

} // namespace baton::ui
