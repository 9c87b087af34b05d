#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <kernels/draw/arrays/colours.cuh>

#include <baton_shaders.hpp>

#include <fmt/core.h>

#include <cmath>

namespace baton::detail {
namespace {

ColourReader reader_for(const StridedView& colours, const std::optional<ValueRange>& range) {
    const Numbers numbers = colours.elements().components[0];
    const float white = !numbers.is_integer() || numbers.kind == NumberKind::boolean ? 1.0f
                        : numbers.bytes == 2 && numbers.kind == NumberKind::unsigned_integer
                            ? 65535.0f
                            : 255.0f;
    const auto [low, high] = range.value_or(ValueRange{0, white});
    return {float(low), float(1 / (high - low)), 1 / white};
}

std::string title_of(const ColourScale& scale) {
    if (scale.title.empty() || scale.unit.empty()) return std::string{scale.title} += scale.unit;
    return fmt::format("{} ({})", scale.title, scale.unit);
}

} // namespace

float LegendLayout::text_for(Vec2 viewport) {
    const float text = roundf(clamp(min(viewport.x, 1.5f * viewport.y) / 80, 9, 32));
    return viewport.x < 16 * text || viewport.y < 13 * text ? 0 : text;
}

float LegendLayout::width(float text, const ColourScale& scale) {
    return (scale.title.empty() && scale.unit.empty() ? 8.5f : 10.5f) * text;
}

DrawColours::DrawColours(ArrayDraw& draw, const Colouring& colouring, Vec4 fallback)
    : draw_(draw), colouring_(colouring) {
    colours_.single = pack_rgba(colouring.colour.value_or(fallback));
    colours_.nan_colour = pack_rgba({colouring.scale.nan_colour, 1});
    if (!colouring.values) return;
    count_ = draw.add_input(*colouring.values, "colours", 1, 4);
    if (colouring.values->components() == 2)
        throw draw.refusal("its colours must be scalars, RGB or RGBA, not pairs");
    colours_.reader = reader_for(*colouring.values, {});
    if (colouring.values->components() > 1) return;
    check_range(colouring.scale.range);
    if (Index(colouring.scale.map) > Index(ColourMap::coolwarm))
        throw draw.refusal(fmt::format("there is no colour map {}", int(colouring.scale.map)));
    colours_.code = ColourCode::shade;
    draw.add_legend();
}

DrawColours::DrawColours(ArrayDraw& draw, const Colouring& pixels,
                         const std::optional<ValueRange>& range)
    : draw_(draw), colouring_(pixels), count_(draw.add_input(*pixels.values, "pixels", 1, 4)) {
    check_range(range);
    colours_.reader = reader_for(*pixels.values, range);
    colours_.nan_colour = pack_rgba({pixels.scale.nan_colour, 1});
}

void DrawColours::check_range(const std::optional<ValueRange>& range) const {
    if (range &&
        !(std::isfinite(range->low) && std::isfinite(range->high) && range->low < range->high))
        throw draw_.refusal(
            fmt::format("its range must rise between finite values, not from {} to {}", range->low,
                        range->high));
}

void DrawColours::require_count(Index count, std::string_view of) const {
    draw_.require_count("colours", count_.value_or(count), count, of);
}

bool DrawColours::is_per_vertex(Index vertices, Index others, std::string_view others_name) const {
    if (count_ == others && others != vertices) return false;
    require_count(vertices, fmt::format("vertices and {} {}", others, others_name));
    return true;
}

LegendLayout DrawColours::layout() const {
    if (layout_) return *layout_;
    const Vec4 area = draw_.clear_area();
    const ColourScale& scale = colouring_.scale;
    const float text = scale.legend ? LegendLayout::text_for({area.z, area.w}) : 0;
    const float height = min(20 * text, area.w - 5 * text);
    const float x = area.x + area.z - LegendLayout::width(text, scale) -
                    text * (1 + 11.5f * float(scale.legends_before));
    return {{roundf(x), floorf(area.y + (area.w - height) / 2), roundf(1.25f * text), height},
            text};
}

ElementColours DrawColours::prepare() const {
    ElementColours colours = colours_;
    if (colouring_.values) colours.values = draw_.list(*colouring_.values);
    if (colours.code != ColourCode::shade) return colours;

    Queue& queue = draw_.queue();
    auto& extremes = ensure_extent(draw_.scratch.extremes, queue, 1, "extremes");
    auto& range = ensure_extent(draw_.scratch.range, queue, 1, "range");
    const ColourScale& scale = colouring_.scale;
    const ValueRange fixed = scale.range.value_or(ValueRange{0, 1});
    const LegendLayout placed = layout();
    if (const Index threads = divide_up(colours.values.extent.count(), 32); !scale.range)
        queue.launch(find_field_range, threads, colours.values, threads, extremes);
    const LegendOptions options{
        .automatic = !scale.range,
        .symmetric = is_signed_map(scale.map),
        .integers = colours.values.components[0].is_integer(),
        .range = {fixed.low, fixed.high},
        .ticks = placed.text > 0 ? clamp(int(placed.bar.w / (5 * placed.text)), 3, 7) : 3};
    queue.launch(write_field_legend, 1, options, extremes, range, draw_.legend());
    colours.range = range.data();
    colours.legend = draw_.legend();
    return colours;
}

void DrawColours::set_uniforms(const gl::Program& program) const {
    program.set("code", int(colours_.code));
    program.set("colours", int(colouring_.scale.map));
    program.set("nan_colour", colouring_.scale.nan_colour);
}

void DrawColours::draw_legend() const {
    if (colours_.code != ColourCode::shade) return;
    const auto [bar, text, background] = layout();
    if (text == 0) return;

    const gl::Program& program = draw_.program(shaders::rectangle_vert, shaders::legend_frag);
    DrawCall call{.label = "draw legend", .storage = {&*draw_.scratch.legend}};
    Vec2 title_size{};
    if (const std::string title = title_of(colouring_.scale); !title.empty())
        if (const gl::Texture* texture = draw_.scratch.titles.get(
                draw_.painter.interop().context(), title, int(text), int(bar.w + 2 * text))) {
            call.textures = {*texture};
            title_size = {float(texture->shape().extent.height),
                          float(texture->shape().extent.width)};
        }
    set_uniforms(program);
    const bool on_light = background && LegendLayout::is_light(*background);
    program.set("pen", on_light ? Vec4{0.1f, 0.11f, 0.14f, 1} : Vec4{0.88f, 0.9f, 0.93f, 1});
    program.set("panel", background ? Vec4{} : Vec4{0.055f, 0.06f, 0.08f, 0.8f});
    program.set("bar", bar);
    program.set("text", text);
    program.set("title_size", title_size);
    const float margin = roundf(1.25f * text);
    draw_.fill(program,
               {bar.x - text, bar.y - margin, LegendLayout::width(text, colouring_.scale) + text,
                bar.w + 2 * margin},
               std::move(call), true);
}

} // namespace baton::detail
