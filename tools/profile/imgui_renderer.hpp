#pragma once

#include "charts.hpp"

namespace baton::tools {

/// Draws behind the overlay's panels, on a card of its own. Use it within an ImGui frame.
class ImGuiRenderer final : public ChartRenderer {
public:
    /// Both are in ems.
    ImGuiRenderer(Vec2 corner, Vec2 size);

    /// The size of the whole picture, in ems.
    static Vec2 display_size();

    void line(std::span<const Vec2> points, Colour colour, float width, bool dashed) override;
    void box(Vec2 corner, Vec2 size, Colour colour, std::string_view tooltip) override;
    void dot(Vec2 centre, Colour colour, std::string_view tooltip) override;
    void text(Vec2 at, std::string_view label, Colour colour, Anchor anchor) override;
    float width_of(std::string_view label) const override;

private:
    void tooltip_on_hover(Vec2 corner, Vec2 size, std::string_view tooltip) const;

    Vec2 corner_;
};

} // namespace baton::tools
