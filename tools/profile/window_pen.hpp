#pragma once

#include "charts.hpp"

namespace baton::tools {

/// Draws behind the overlay's panels, on a card of its own. Use it within an ImGui frame.
class WindowPen final : public Pen {
public:
    /// Both are in letters.
    WindowPen(Vec2 corner, Vec2 size);

    /// The whole picture, in letters.
    static Vec2 room();

    void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) override;
    void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tip) override;
    void dot(Vec2 centre, Colour colour, std::string_view tip) override;
    void text(Vec2 at, std::string_view words, Colour colour, Anchor anchor) override;
    float width_of(std::string_view words) const override;

private:
    void offer_tip(Vec2 corner, Vec2 size, std::string_view tip) const;

    Vec2 corner_;
};

} // namespace baton::tools
