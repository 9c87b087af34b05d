// The overlay's own widgets, for samples to use in `Frame::ui`. Text is always shown as it is.
#pragma once

#include <baton/kernel/vector.hpp>
#include <baton/timing/timeline.hpp>

#include <span>

namespace baton::ui {

void heading(std::string_view words);
/// Dim, and wrapped to the panel at spaces.
void note(std::string_view words);
/// A label on the left, and its value on the right.
void figure(std::string_view label, std::string_view value);
/// Starts a row with a label, and leaves the rest of it for the next widget.
void label_row(std::string_view label, std::string_view help = {});
/// Shown while the pointer is on the last widget.
void tooltip(std::string_view words);
/// A box for a line of text, or several. True when it has changed.
bool text_box(const char* id, std::string& text, int lines = 1);
/// Where a widget lies on the screen.
struct Area {
    Vec2 corner, size;
};
/// Takes the panel's width and so many lines, and fills them, for a picture that you then draw.
Area backdrop(float lines);
/// A line over a scale that holds all the values, and 0.
void plot(std::span<const double> values);
/// A bar for each stage of the last frames.
void stage_bars(const Timeline& timeline);

} // namespace baton::ui
