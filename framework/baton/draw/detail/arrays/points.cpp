// Points, by GL or by the compute rasteriser.
#include <baton/draw/detail/arrays/draw_colours.hpp>

#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

#include <glad/gl.h>

#include <bit>
#include <climits>

namespace baton {
namespace {

using namespace detail;

/// Below this count, GL is faster than the compute rasteriser's full-screen pass.
constexpr Index least_points_for_kernels = 1 << 16;

bool has_own_colours(const PointStyle& style) {
    return style.colours.colour || style.colours.values;
}

/// Kernels take the least depth as the nearest, and map it as GL does by default.
bool depth_suits_kernels() {
    Vec2 range{};
    glGetFloatv(GL_DEPTH_RANGE, &range.x);
    return gl::get_integer(GL_DEPTH_FUNC) == GL_LEQUAL && range == Vec2{0, 1} &&
           gl::get_integer(GL_CLIP_DEPTH_MODE) == GL_NEGATIVE_ONE_TO_ONE &&
           gl::get_integer(GL_CLIP_ORIGIN) == GL_LOWER_LEFT;
}

class PointDraw {
public:
    PointDraw(Painter& painter, Queue* queue, const Viewpoint& viewpoint, const PointStyle& style)
        : draw(painter, queue, style.label), colours(draw, style.colours), viewpoint_(viewpoint),
          style_(style) {
        if (!(style.size >= 0)) throw draw.refusal("its size must be 0 or more");
    }

    void draw_attributes(std::vector<Attribute> attributes, Index count) const {
        const gl::Program& points = program(shaders::points_vert, shaders::points_frag);
        const PointCamera seen = camera();
        points.set("to_clip", seen.to_clip);
        points.set("diameter", seen.diameter);
        points.set("shrinks", seen.shrinks);
        draw.painter.draw(
            points, {.label = draw.label, .attributes = std::move(attributes), .count = count});
    }

    void draw_with_gl(const StridedView& positions, Index count) {
        if (count > INT_MAX)
            throw draw.refusal("GL draws at most 2147483647 at once", Errc::unsupported);
        auto& vertices = draw.reserve(draw.scratch.points, count, "points");
        draw.compute(
            [&](auto& out) { draw.queue().launch(gather_points, count, set_of(positions), out); },
            write(vertices));
        draw_attributes({{vertices, &PointVertex::position}, {vertices, &PointVertex::colour}},
                        count);
    }

    void draw_with_kernels(const StridedView& positions, Index count) {
        Queue& queue = draw.queue();
        ArrayScratch& scratch = draw.scratch;
        const PointCamera seen = camera();
        const IVec2 patches = (seen.size + (patch_side - 1)) / patch_side;
        auto& image = draw.sized(scratch.point_image, seen.size, "points");
        auto& used = draw.sized(scratch.patches, patches, "point patches");
        auto& keys = ensure_extent(scratch.keys, queue, seen.size, "point depths");
        TileStorage& tiles = scratch.tiles ? *scratch.tiles : scratch.tiles.emplace(queue.device());
        draw.compute(
            [&](auto& out, auto& marks) {
                const PointSet points = set_of(positions);
                const TileList large = tiles.start(queue);
                queue.launch(rasterise_points, count, points.positions, seen, keys, large);
                if (tiles.threads() > 0)
                    queue.launch(large_points, tiles.threads(), points.positions, seen, keys,
                                 large);
                queue.zero(marks);
                queue.launch(shade_points, seen.size, points, keys, out, marks);
            },
            write(image), write(used));

        const gl::Program& composite =
            program(shaders::patches_vert, shaders::composite_points_frag);
        composite.set("patches", Vec4(IVec4{patches.x, patch_side, seen.size.x, seen.size.y}));
        draw.painter.draw(composite, {.label = draw.label,
                                      .primitive = Primitive::triangles,
                                      .count = 6 * used.size(),
                                      .textures = {image},
                                      .storage = {&used}});
    }

    ArrayDraw draw;
    DrawColours colours;

private:
    ColourCode plain_code() const { return style_.colour ? ColourCode::light : ColourCode::height; }

    PointSet set_of(const StridedView& positions) const {
        PointSet points{draw.list(positions), colours.prepare()};
        if (!has_own_colours(style_)) points.colours.code = plain_code();
        return points;
    }

    PointCamera camera() const {
        const IVec2 size = draw.viewport();
        const float pixels = 0.5f * fabsf(viewpoint_.projection[1].y) * float(size.y);
        return {viewpoint_.projection * viewpoint_.view, size,
                style_.size * (style_.in_pixels ? 1 : pixels), !style_.in_pixels};
    }

    const gl::Program& program(const Source& vertex, const Source& fragment) const {
        const gl::Program& built = draw.program(vertex, fragment);
        colours.set_uniforms(built);
        if (!has_own_colours(style_)) built.set("code", int(plain_code()));
        built.set("light", style_.colour.value_or(Vec3{}));
        return built;
    }

    const Viewpoint& viewpoint_;
    const PointStyle& style_;
    LaterDrawsWin depth_rule_;
};

} // namespace

void Painter::draw_points(const Attribute& positions, const Viewpoint& viewpoint,
                          const PointStyle& style) {
    if (has_own_colours(style) || style.in_kernels == true)
        throw Error{Errc::bad_argument, "draw", style.label,
                    "this style needs kernels, so give a queue"};
    PointDraw{*this, nullptr, viewpoint, style}.draw_attributes({positions},
                                                                positions.buffer->size());
}

void Painter::draw_points(Queue& queue, const Attribute& positions, const Viewpoint& viewpoint,
                          const PointStyle& style) {
    if (has_own_colours(style) || style.in_kernels == true)
        draw_points(queue, StridedView{positions}, viewpoint, style);
    else
        draw_points(positions, viewpoint, style);
}

void Painter::draw_points(Queue& queue, const DevicePoints& points, const Viewpoint& viewpoint,
                          const PointStyle& style) {
    PointDraw drawing{*this, &queue, viewpoint, style};
    ArrayDraw& draw = drawing.draw;
    const StridedView positions = points.view();
    const Index count = draw.add_input(positions, "positions", 2, 4);
    drawing.colours.require_count(count, "points");
    if (count == 0) return;
    if (count > UINT_MAX)
        throw draw.refusal("it takes at most 4294967295 at once", Errc::unsupported);

    const auto draw_by = [&](Raster path, Index first) {
        if (first == 0) return;
        if (path == Raster::gl)
            drawing.draw_with_gl(positions, first);
        else
            drawing.draw_with_kernels(positions, first);
    };
    const bool may_use_kernels = depth_suits_kernels();
    if (style.in_kernels == true && !may_use_kernels)
        throw draw.refusal("kernels need GL's default depth test and range", Errc::unsupported);
    if (style.in_kernels || !may_use_kernels || count < least_points_for_kernels)
        draw_by(style.in_kernels == true ? Raster::compute : Raster::gl, count);
    else
        draw.scratch.point_choices.try_emplace(int(std::bit_width(count)), interop_)
            .first->second.draw(queue, Raster::automatic, count, viewpoint, draw_by);
    drawing.colours.draw_legend();
}

std::optional<std::array<Vec3, 2>> Painter::find_bounds(Queue& queue, const StridedView& positions,
                                                        const OptionalView& vectors, float scale) {
    ArrayDraw draw{*this, &queue, "bounds"};
    const Index count = draw.add_input(positions, "positions", 2, 4);
    if (vectors)
        draw.require_count("vectors", draw.add_input(*vectors, "vectors", 2, 4), count, "origins");
    Buffer<Extremes> axes{queue.device(), 3, "bounds"};
    queue.zero(axes);
    draw.compute([&] {
        queue.launch(find_point_bounds, count, draw.list(positions),
                     vectors ? draw.list(*vectors) : StridedElements{}, scale, axes);
    });
    std::array<Vec3, 2> corners{};
    for (int axis = 0; const Extremes& extremes : queue.download(axes)) {
        const Vec2 range(extremes.range());
        if (range.x > range.y) return {};
        corners[0][axis] = range.x;
        corners[1][axis++] = range.y;
    }
    return corners;
}

} // namespace baton
