// Fields and images. A kernel reduces them to what the screen can show, and only that goes to GL.
#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton/core/text.hpp>
#include <baton/draw/detail/raster_state.hpp>
#include <kernels/draw/arrays/grid.cuh>

#include <baton_shaders.hpp>

namespace baton {
namespace {

using namespace detail;

IVec2 checked_cells(const ArrayDraw& draw, const StridedView& grid, const GridZoom& zoom) {
    if (grid.extent.empty()) throw draw.refusal("its extent is " + to_string(grid.extent));
    if (grid.extent.depth > 1)
        throw draw.refusal("its extent is " + to_string(grid.extent) +
                               "; use draw_volume for slices, or a planar layout for channels",
                           Errc::size_mismatch);
    if (!(zoom.zoom >= 1 && zoom.zoom <= 1e12) || !is_finite(zoom.centre))
        throw draw.refusal("its zoom must be from 1 to 1e12, about a finite centre");
    return checked_size(grid.extent, 2, draw.label).xy();
}

/// Fits the cells into an `area` of x, y, width and height, and then zooms.
template <class Style>
GridPlacement place_grid(IVec2 cells, IVec2 viewport, Vec4 area, const Style& style,
                         const GridZoom& zoom) {
    const DVec2 low(area.xy()), available{area.z, area.w}, shape(cells);
    const DVec2 fitted =
        style.stretch ? available : shape * min(available.x / shape.x, available.y / shape.y);
    const DVec2 size = max(floor(fitted * zoom.zoom + 0.5), DVec2(1));
    // A side that fits is centred, and one that does not leaves no gap.
    const DVec2 corner =
        floor(low + per_component<double, 2>([&](int i) {
                  const double spare = available[i] - size[i];
                  return spare >= 0
                             ? spare / 2
                             : clamp(available[i] / 2 - zoom.centre[i] * size[i], spare, 0.0);
              }));
    const IVec2 first(max(corner, floor(low))), end(min(corner + size, ceil(low + available)));
    return {cells,
            corner + DVec2{0, style.top_down ? size.y : 0},
            size / shape * DVec2{1, style.top_down ? -1.0 : 1.0},
            {first.x, first.y, end.x - first.x, end.y - first.y},
            viewport};
}

/// With one more on each side, to blend with.
CellWindow visible_cells(const GridPlacement& placed) {
    const auto cell = [&](IVec2 pixel) {
        return (DVec2(pixel) - placed.origin) / placed.cell_size;
    };
    const DVec2 a = cell(placed.visible.xy()),
                b = cell(placed.visible.xy() + IVec2{placed.visible.z, placed.visible.w});
    const IVec2 first(max(floor(min(a, b)) - 1, DVec2(0)));
    return {first, IVec2(min(ceil(max(a, b)) + 1, DVec2(placed.cells))) - first};
}

void draw_readout(const ArrayDraw& draw, Vec2 pointer, int lines) {
    const Vec2 viewport(draw.viewport());
    const float text = max(LegendLayout::text_for(viewport), 10.0f);
    const Vec2 size{14 * text,
                    roundf(1.6f * text) * float(lines - 1) + text + 2 * roundf(0.7f * text)};
    const Vec2 beside = pointer + Vec2{1.5f * text, -1.5f * text - size.y};
    const Vec2 corner = floor(max(min(beside, viewport - size), Vec2(0)));
    const gl::Program& program = draw.program(shaders::rectangle_vert, shaders::readout_frag);
    program.set("text", text);
    program.set("lines", lines);
    draw.fill(program, {corner.x, corner.y, size.x, size.y},
              {.label = "draw value", .storage = {&*draw.scratch.readout}}, true);
}

template <class Style, class Shade>
void draw_grid(ArrayDraw& draw, const StridedView& grid, const DrawColours& colours,
               const Shade& shade, const GridPlacement& placed, const Style& style, Vec4 outline,
               const std::optional<Vec2>& pointer) {
    const CellWindow window = visible_cells(placed);
    const DVec2 window_pixels = DVec2(window.size) * placed.cell_size;
    const IVec2 shown(min(DVec2(window.size), max(floor(abs(window_pixels) + 0.5), DVec2(1))));
    const std::optional<IVec2> pointed = pointer ? placed.cell_at(*pointer) : std::nullopt;
    const int readout_lines = 1 + grid.components();

    auto& cells = draw.storage(draw.scratch.cells, Extent{shown}.count(), "field");
    auto& readout = draw.reserve(draw.scratch.readout, 1, "value under the pointer");
    const auto reduce = [&](auto& out, auto&... text) {
        ElementColours values = colours.prepare();
        values.values = draw.grid(grid);
        draw.queue().launch(shade, shown, values, window, out);
        (draw.queue().launch(write_readout, readout_lines, values.values, *pointed, text), ...);
    };
    if (pointed)
        draw.compute(reduce, write(cells), write(readout));
    else
        draw.compute(reduce, write(cells));

    const auto set_uniforms = [&](const gl::Program& program) {
        colours.set_uniforms(program);
        program.set("cells", Vec2(shown));
        program.set("origin", Vec2(placed.origin + DVec2(window.first) * placed.cell_size));
        program.set("cell_size", Vec2(window_pixels / DVec2(shown)));
        program.set("visible", Vec4(placed.visible));
        program.set("background", style.background);
        program.set("outline", outline);
        program.set("blended", style.smooth);
        program.set("in_scene", draw.in_scene());
        program.set("viewport", Vec2(placed.viewport));
    };
    {
        const auto stage = draw.painter.interop().time_gl(style.label);
        const DefaultRasterState default_state;
        draw.painter.shade(shaders::grid_glsl, {{}, {&cells}, draw.blend(), set_uniforms});
    }
    colours.draw_legend();
    if (pointed) draw_readout(draw, *pointer, readout_lines);
}

} // namespace

GridPlacement Painter::draw_field(Queue& queue, const Field& field, const FieldStyle& style,
                                  const GridZoom& zoom) {
    ArrayDraw draw{*this, &queue, style.label};
    const IVec2 cells = checked_cells(draw, field, zoom);
    const Colouring scalars{
        field.view(style.label),
        {style.colours, style.range, style.title, style.unit, style.nan_colour}};
    if (field.components() != 1)
        throw draw.refusal(
            "a field has one number in each cell; take a component, or use draw_image");
    DrawColours colours{draw, scalars};

    Vec4 area = draw.clear_area();
    float text = style.legend ? LegendLayout::text_for({area.z, area.w}) : 0;
    if (area.z < LegendLayout::width(text, scalars.scale) + 7.5f * text) text = 0;
    if (text == 0) area = Vec4(IVec4{0, 0, draw.viewport().x, draw.viewport().y});
    area += text * Vec4{2, 2, -3, -4};
    area.z -= ceilf(LegendLayout::width(text, scalars.scale));
    const GridPlacement placed = place_grid(cells, draw.viewport(), area, style, zoom);
    const Vec4 visible(placed.visible);
    const float bar_height = min(max(visible.w, 20 * text), area.w);
    colours.place_legend(
        {{visible.x + visible.z + roundf(1.5f * text), floorf(area.y + (area.w - bar_height) / 2),
          roundf(1.25f * text), bar_height},
         text,
         style.background});
    const bool on_light = LegendLayout::is_light(style.background);
    draw_grid(draw, *scalars.values, colours, shade_field, placed, style,
              {Vec3(on_light ? 0.1f : 0.9f), text > 0 ? 0.22f : 0}, zoom.pointer);
    return placed;
}

GridPlacement Painter::draw_image(Queue& queue, const StridedView& image, const ImageStyle& style,
                                  const GridZoom& zoom) {
    ArrayDraw draw{*this, &queue, style.label};
    const IVec2 cells = checked_cells(draw, image, zoom);
    const Colouring pixels{image, {.nan_colour = style.nan_colour}};
    const DrawColours colours{draw, pixels, style.range};
    const IVec2 viewport = draw.viewport();
    const GridPlacement placed =
        place_grid(cells, viewport, Vec4(IVec4{0, 0, viewport.x, viewport.y}), style, zoom);
    draw_grid(draw, image, colours, shade_image, placed, style, {}, zoom.pointer);
    return placed;
}

} // namespace baton
