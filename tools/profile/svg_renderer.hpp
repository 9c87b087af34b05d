#pragma once

#include "charts.hpp"

namespace baton::tools {

/// Escapes text for HTML or SVG.
std::string escaped(std::string_view text);

class SvgRenderer final : public ChartRenderer {
public:
    /// An `<svg>` element of this size in ems, with all that was drawn.
    std::string finish(Vec2 size, std::string_view label) const;

    void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) override;
    void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tooltip) override;
    void dot(Vec2 centre, Colour colour, std::string_view tooltip) override;
    void text(Vec2 at, std::string_view label, Colour colour, Anchor anchor) override;
    float width_of(std::string_view label) const override;

private:
    std::string shapes_;
};

} // namespace baton::tools
