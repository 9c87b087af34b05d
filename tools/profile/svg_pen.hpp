#pragma once

#include "charts.hpp"

namespace baton::tools {

/// Text that stays text within HTML or SVG.
std::string escaped(std::string_view text);

class SvgPen final : public Pen {
public:
    /// An `<svg>` element of this size in letters, with all that was drawn.
    std::string finish(Vec2 size, std::string_view label) const;

    void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) override;
    void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tip) override;
    void dot(Vec2 centre, Colour colour, std::string_view tip) override;
    void text(Vec2 at, std::string_view words, Colour colour, Anchor anchor) override;
    float width_of(std::string_view words) const override;

private:
    std::string shapes_;
};

} // namespace baton::tools
