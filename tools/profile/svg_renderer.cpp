#include "svg_renderer.hpp"

#include <fmt/core.h>

namespace baton::tools {
namespace {

constexpr float font_size = 12;

} // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char character : text) {
        if (character == '<' || character == '>' || character == '&' || character == '"')
            safe += fmt::format("&#{};", int{character});
        else
            safe += character;
    }
    return safe;
}

std::string SvgRenderer::finish(Vec2 size, std::string_view label) const {
    return fmt::format(
        R"(<svg viewBox="0 0 {:.0f} {:.0f}" font-size="{}" role="img" aria-label="{}">{}</svg>)"
        "\n",
        font_size * size.x, font_size * size.y, font_size, escaped(label), shapes_);
}

void SvgRenderer::line(std::span<const Vec2> points, Colour colour, float width, bool dashed) {
    std::string path;
    for (const Vec2 point : points)
        path += fmt::format("{:.1f},{:.1f} ", font_size * point.x, font_size * point.y);
    shapes_ += fmt::format(
        R"(<polyline points="{}" fill="none" stroke="#{:06x}" stroke-width="{:.1f}"{}/>)", path,
        colour, font_size * width, dashed ? R"( stroke-dasharray="4 3")" : "");
}

void SvgRenderer::box(Vec2 corner, Vec2 size, Colour colour, std::string_view tooltip) {
    shapes_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" )"
                           R"(fill="#{:06x}"><title>{}</title></rect>)",
                           font_size * corner.x, font_size * corner.y, font_size * size.x,
                           font_size * size.y, colour, escaped(tooltip));
}

void SvgRenderer::dot(Vec2 centre, Colour colour, std::string_view tooltip) {
    // A transparent outline makes it easier to hover over.
    shapes_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.4" fill="#{:06x}" )"
                           R"(stroke="#0000" stroke-width="8"><title>{}</title></circle>)",
                           font_size * centre.x, font_size * centre.y, colour, escaped(tooltip));
}

void SvgRenderer::text(Vec2 at, std::string_view label, Colour colour, Anchor anchor) {
    shapes_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="#{:06x}" text-anchor="{}">{}</text>)",
                    font_size * at.x, font_size * (at.y + 0.35f), colour,
                    std::array{"start", "middle", "end"}.at(Index(anchor)), escaped(label));
}

float SvgRenderer::width_of(std::string_view label) const {
    return 0.58f * float(label.size()); // The reader's font is not known.
}

} // namespace baton::tools
