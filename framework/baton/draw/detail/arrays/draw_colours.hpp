// A draw's colours, from the check of a `Colouring` to its legend.
#pragma once

#include <baton/draw/detail/arrays/array_draw.hpp>

namespace baton::detail {

/// In pixels of the viewport. Boxes are x, y, width and height.
struct LegendLayout {
    Vec4 bar{};
    float text = 0; ///< The height of a digit; 0 without a legend.
    /// A legend lies on a field's background, or else on a panel of its own.
    std::optional<Vec4> background{};

    /// The height of a digit that suits a viewport. 0 if a legend does not fit.
    static float text_for(Vec2 viewport);
    static bool is_light(Vec4 colour) { return dot(colour, Vec4{0.3f, 0.6f, 0.1f, 0}) > 0.5f; }
    /// The most that a legend takes, from the gap before its bar.
    static float width(float text, const ColourScale& scale);
};

class DrawColours {
public:
    /// `fallback` serves where the colouring is empty. The arguments must outlive it.
    DrawColours(ArrayDraw& draw, const Colouring& colouring, Vec4 fallback = {0.35f, 0.62f, 1, 1});
    /// An image's colours, in which one number is a grey.
    DrawColours(ArrayDraw& draw, const Colouring& pixels, const std::optional<ValueRange>& range);

    /// Throws `size_mismatch` unless an array of colours has this many.
    void require_count(Index count, std::string_view of) const;
    /// Whether there is a colour for each vertex, and not for each line or triangle.
    bool is_per_vertex(Index vertices, Index others, std::string_view others_name) const;
    /// In place of the right edge of the viewport.
    void place_legend(const LegendLayout& layout) { layout_ = layout; }

    /// Within `ArrayDraw::compute`: finds the range, and writes the legend.
    ElementColours prepare() const;
    void set_uniforms(const gl::Program& program) const;
    void draw_legend() const;

private:
    LegendLayout layout() const;
    void check_range(const std::optional<ValueRange>& range) const;

    ArrayDraw& draw_;
    const Colouring& colouring_;
    ElementColours colours_;
    std::optional<Index> count_;
    std::optional<LegendLayout> layout_;
};

inline bool is_signed_map(ColourMap map) {
    return map == ColourMap::balance || map == ColourMap::coolwarm;
}

} // namespace baton::detail
