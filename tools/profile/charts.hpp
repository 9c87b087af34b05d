// The profiler's charts, drawn once for both the page and the window.
#pragma once

#include <baton/diagnostics/profile/report.hpp>

#include <span>

namespace baton::tools {

/// 0xRRGGBB.
using Colour = Uint32;

/// Draws in units of a letter's height, with y downward. A `tip` is shown under the mouse.
class Pen {
public:
    enum class Anchor { start, middle, end };

    virtual ~Pen() = default;

    virtual void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) = 0;
    virtual void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tip) = 0;
    virtual void dot(Vec2 centre, Colour colour, std::string_view tip) = 0;
    /// `at` is half-way up the letters.
    virtual void text(Vec2 at, std::string_view words, Colour colour, Anchor anchor) = 0;
    virtual float width_of(std::string_view words) const = 0;
};

Colour colour_of(const profile::Way& way);

struct CurveChart {
    enum class Across { size, count };
    enum class Up { time, speed };

    std::string title;
    Across across = Across::size;
    Up up = Up::time;
    /// Each way among them becomes a curve.
    std::vector<const profile::Result*> results;
    /// Drawn as level lines on a chart of speed.
    std::span<const profile::Limit> limits;
};

/// On logarithmic scales.
void draw_curves(Pen& pen, Vec2 size, const CurveChart& chart);

/// A bar for each way, split into its stages.
void draw_splits(Pen& pen, Vec2 size, std::string_view title, const profile::Job& job);
/// The height at which that many bars look right.
float height_of_splits(Index ways);

} // namespace baton::tools
