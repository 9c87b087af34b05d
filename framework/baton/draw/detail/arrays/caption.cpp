#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton_shaders.hpp>

namespace baton {

void Painter::draw_caption(std::string_view text) {
    const detail::ArrayDraw draw{*this, nullptr, "draw caption"};
    const Vec4 area = draw.clear_area();
    const float height = max(detail::LegendLayout::text_for({area.z, area.w}), 11.0f);
    const gl::Texture* const letters = draw.scratch.titles.get(
        interop_.context(), std::string{text}, int(height), int(area.z - 3 * height));
    if (!letters || text.empty()) return;
    const Vec2 size =
        Vec2{float(letters->shape().extent.width), 2 * height} + floor(height * Vec2{1.4f, 0.4f});
    const float margin = floorf(0.7f * height);
    draw.fill(draw.program(shaders::rectangle_vert, shaders::caption_frag),
              {area.x + margin, area.y + area.w - margin - size.y, size.x, size.y},
              {.label = draw.label, .textures = {*letters}}, true);
}

} // namespace baton
