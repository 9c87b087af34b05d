// The profiler's charts. The same code draws them as SVG and in a window.
#pragma once

#include <baton/diagnostics/profile/report.hpp>

#include <span>

namespace baton::tools {

/// 0xRRGGBB.
using Colour = Uint32;

/// Coordinates are in ems (units of the font size), with y downward.
class ChartRenderer {
public:
    enum class Anchor { start, middle, end };

    virtual ~ChartRenderer() = default;

    virtual void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) = 0;
    virtual void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tooltip) = 0;
    virtual void dot(Vec2 centre, Colour colour, std::string_view tooltip) = 0;
    /// The text is centred vertically on `at`.
    virtual void text(Vec2 at, std::string_view label, Colour colour, Anchor anchor) = 0;
    virtual float width_of(std::string_view label) const = 0;
};

Colour colour_of(const profile::Way& way);

struct CurveChart {
    enum class XAxis { size, count };
    enum class YAxis { time, speed };

    std::string title;
    XAxis x_axis = XAxis::size;
    YAxis y_axis = YAxis::time;
    /// One curve is drawn for each `profile::Way` among these.
    std::vector<const profile::Result*> results;
    /// Drawn as horizontal lines on a chart of speed.
    std::span<const profile::Limit> limits;
};

/// Both axes are logarithmic.
void draw_curves(ChartRenderer& renderer, Vec2 size, const CurveChart& chart);

/// A bar for each way, split into its stages.
void draw_stage_bars(ChartRenderer& renderer, Vec2 size, std::string_view title,
                     const profile::Job& job);
/// The height that `draw_stage_bars` needs for that many bars.
float stage_bars_height(Index ways);

} // namespace baton::tools
