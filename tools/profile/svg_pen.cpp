#include "svg_pen.hpp"

#include <fmt/core.h>

namespace baton::tools {
namespace {

constexpr float letter = 12;

} // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char sign : text) {
        if (sign == '<' || sign == '>' || sign == '&' || sign == '"')
            safe += fmt::format("&#{};", int{sign});
        else
            safe += sign;
    }
    return safe;
}

std::string SvgPen::finish(Vec2 size, std::string_view label) const {
    return fmt::format(
        R"(<svg viewBox="0 0 {:.0f} {:.0f}" font-size="{}" role="img" aria-label="{}">{}</svg>)"
        "\n",
        letter * size.x, letter * size.y, letter, escaped(label), shapes_);
}

void SvgPen::line(std::span<const Vec2> points, Colour colour, float width, bool dashed) {
    std::string path;
    for (const Vec2 point : points)
        path += fmt::format("{:.1f},{:.1f} ", letter * point.x, letter * point.y);
    shapes_ += fmt::format(
        R"(<polyline points="{}" fill="none" stroke="#{:06x}" stroke-width="{:.1f}"{}/>)", path,
        colour, letter * width, dashed ? R"( stroke-dasharray="4 3")" : "");
}

void SvgPen::box(Vec2 corner, Vec2 size, Colour colour, std::string_view tip) {
    shapes_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" )"
                           R"(fill="#{:06x}"><title>{}</title></rect>)",
                           letter * corner.x, letter * corner.y, letter * size.x, letter * size.y,
                           colour, escaped(tip));
}

void SvgPen::dot(Vec2 centre, Colour colour, std::string_view tip) {
    // The unseen rim makes it easier to point at.
    shapes_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.4" fill="#{:06x}" )"
                           R"(stroke="#0000" stroke-width="8"><title>{}</title></circle>)",
                           letter * centre.x, letter * centre.y, colour, escaped(tip));
}

void SvgPen::text(Vec2 at, std::string_view words, Colour colour, Anchor anchor) {
    shapes_ +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" fill="#{:06x}" text-anchor="{}">{}</text>)",
                    letter * at.x, letter * (at.y + 0.35f), colour,
                    std::array{"start", "middle", "end"}.at(Index(anchor)), escaped(words));
}

float SvgPen::width_of(std::string_view words) const {
    return 0.58f * float(words.size()); // The reader's font is not known.
}

} // namespace baton::tools
