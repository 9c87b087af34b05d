#include <baton/app/frame_view.hpp>

#include <baton/app/detail/views/view_set.hpp>
#include <baton/gl/internal/state.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <utility>

namespace baton {

/// Directs one draw to a view. Those of a whole frame go to whatever target the program has bound.
class FrameView::Drawing {
public:
    /// What must have been cleared. A draw that covers the whole frame needs nothing.
    enum Needs { nothing, colour, depth };

    explicit Drawing(const FrameView& view, Needs needs = depth)
        : state(view.state()), views(*view.views_), painter(*views.frame.painter),
          queue(*views.frame.queue), view_(view) {
        painter.set_scene(views.look.develop ? views.frame.canvas->scene().id() : 0);
        if (needs != nothing) views.clear_scene(needs == depth);
        // A target cannot be moved, so it is made in place.
        if (needs == nothing)
            target_.reset(new auto(views.frame.canvas->scene().bind()));
        else if (view.part_ || view.grid_ || views.before_use)
            target_.reset(new auto(view.bind()));
    }

    /// The viewpoint, once a viewer has framed these positions.
    Viewpoint viewing(const StridedView& positions, const OptionalView& vectors = {},
                      float scale = 0) const {
        if (!view_.grid_ && positions.components() > 1)
            views.frame_data(
                state, [&] { return painter.find_bounds(queue, positions, vectors, scale); },
                positions.components() == 2);
        return view_.viewpoint();
    }

    void draw_splats(const auto& splats, SplatStyle style, const auto& find_bulk) const {
        const auto corners = [&] {
            const std::optional<Bounds> bulk = find_bulk(*this);
            return bulk ? std::optional{std::array{bulk->low, bulk->high}} : std::nullopt;
        };
        views.frame_data(state, corners, false);
        // Until a draw has needed the scene's depth, nothing hides them.
        style.depth_test &= !views.has_old_depths;
        painter.draw_splats(queue, splats, view_.viewpoint(), style);
    }

    /// With its legend beside those that the view has already.
    template <class Style> Style placed(Style style) const {
        if (style.colours.has_legend()) style.colours.scale.legends_before = state.legends++;
        return style;
    }

    void draw_points(const auto& points, const StridedView& positions, PointStyle style) const {
        const Viewpoint viewpoint = viewing(positions);
        // The default size suits the default camera's distance.
        if (state.bounds && !view_.grid_ && !style.in_pixels && style.size == PointStyle{}.size)
            style.size *= state.first_camera.value_or(*state.camera).distance / Camera{}.distance;
        painter.draw_points(queue, points, viewpoint, placed(style));
    }

    /// `draw` takes the zoom.
    GridPlacement draw_grid(bool interactive, const auto& draw) const {
        if (!interactive) return draw(GridZoom{});
        state.zoom.pointer =
            state.mouse.hovering ? std::optional{state.mouse.position} : std::nullopt;
        return state.zoomed_grid.emplace(draw(state.zoom));
    }

    detail::ViewState& state;
    detail::ViewSet& views;
    Painter& painter;
    Queue& queue;

private:
    const FrameView& view_;
    std::unique_ptr<gl::DrawTarget> target_;
};

detail::ViewState& FrameView::state() const {
    if (views_->before_use) views_->before_use();
    return part_ ? *part_ : views_->whole;
}

IVec2 FrameView::size() const {
    return state().size();
}

const Mouse& FrameView::mouse() const {
    return state().mouse;
}

const Input& FrameView::input() const {
    state();
    return views_->frame.input;
}

Camera& FrameView::camera() {
    return *state().camera;
}

Viewpoint FrameView::viewpoint() const {
    if (grid_) return grid_->viewpoint();
    const Camera& camera = *state().camera;
    return {camera.view(), camera.projection(size())};
}

Rays FrameView::rays() const {
    return state().camera->rays(size());
}

Vec3 FrameView::point_under_mouse(Vec3 anchor) const {
    if (grid_) return {grid_->to_cells(mouse().position), 0};
    return state().camera->point_under(mouse().position, size(), anchor);
}

bool FrameView::view_changed() const {
    const detail::ViewState& view = state();
    return view.last_camera != *view.camera || view.last_size != view.size();
}

void FrameView::capture_cursor(bool captured) {
    views_->wants_capture = captured;
}

FrameView FrameView::view(std::string_view name, Vec4 region, const std::optional<Camera>& first) {
    const Vec2 low = region.xy(), high = low + Vec2{region.z, region.w};
    if (!(low.x >= 0 && low.y >= 0 && high.x > low.x && high.y > low.y &&
          max(high.x, high.y) <= 1.0001f))
        throw Error{Errc::bad_argument, "make the view", name,
                    "its x, y, width and height are fractions, and must lie within 0 to 1"};
    const detail::ViewState& parent = state();
    const auto pixel = [&](Vec2 at) {
        return IVec2(min(at, Vec2(1)) * Vec2(parent.size()) + 0.5f);
    };
    const IVec2 corner = parent.rectangle.xy() + pixel(low),
                sides = max(pixel(high) - pixel(low), IVec2(1));
    FrameView part{views_};
    part.part_ =
        &views_->part(fmt::format("{}/{}", parent.name, name),
                      {corner.x, corner.y, sides.x, sides.y}, first.value_or(*parent.camera));
    return part;
}

std::vector<FrameView> FrameView::split(int columns, int rows) {
    if (columns < 1 || rows < 1 || columns > 32 || rows > 32)
        throw Error{Errc::bad_argument, "split a view", "",
                    fmt::format("it takes 1 to 32 columns and rows, not {} and {}", columns, rows)};
    const Vec4 all = part_ ? Vec4{0, 0, 1, 1} : views_->frame.clear;
    const Vec2 each{all.z / float(columns), all.w / float(rows)};
    std::vector<FrameView> parts;
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            parts.push_back(view(
                fmt::format("{}, {} of {}x{}", column, row, columns, rows),
                {all.x + float(column) * each.x, float(rows - 1 - row) * each.y, each.x, each.y}));
    return parts;
}

FrameView FrameView::on(const GridPlacement& grid) const {
    if (grid.viewport != size())
        throw Error{Errc::size_mismatch, "draw on a grid", "",
                    "it was drawn in a view of another size"};
    FrameView flat = *this;
    flat.grid_ = grid;
    return flat;
}

gl::DrawTarget FrameView::bind() const {
    const IVec4 rectangle = state().rectangle;
    const Canvas::Scene& scene = views_->frame.canvas->scene();
    views_->clear_scene();
    // The depths that lie there are of another camera.
    if (part_ && !std::exchange(part_->has_drawn, true)) {
        const gl::DrawTarget part{scene.context(), scene.id(), rectangle, rectangle};
        glClear(GL_DEPTH_BUFFER_BIT);
    }
    return {scene.context(), scene.id(), rectangle,
            grid_ ? grid_->visible + IVec4{rectangle.x, rectangle.y, 0, 0} : rectangle};
}

void FrameView::draw_points(const Attribute& positions, const PointStyle& style) {
    Drawing{*this}.draw_points(positions, StridedView{positions}, style);
}

void FrameView::draw_points(const DevicePoints& points, const PointStyle& style) {
    Drawing{*this}.draw_points(points, points.view(), style);
}

void FrameView::draw_lines(const StridedView& positions, const LineStyle& style) {
    const Drawing to{*this};
    to.painter.draw_lines(to.queue, positions, to.viewing(positions), to.placed(style));
}

void FrameView::draw_arrows(const StridedView& origins, const StridedView& vectors,
                            const ArrowStyle& style) {
    const Drawing to{*this};
    to.painter.draw_arrows(to.queue, origins, vectors, to.viewing(origins, vectors, style.scale),
                           to.placed(style));
}

void FrameView::draw_mesh(const StridedView& positions, const StridedView& triangles,
                          const MeshStyle& style) {
    const Drawing to{*this};
    to.views.has_mesh = true;
    to.painter.draw_mesh(to.queue, positions, triangles, to.viewing(positions), to.placed(style));
}

void FrameView::draw_volume(const StridedView& values, const VolumeStyle& style) {
    const Drawing to{*this};
    to.views.has_volume = true;
    const Vec3 half = style.half_size(values.extent);
    if (is_finite(half) && is_finite(style.centre))
        to.views.frame_data(
            to.state, [&] { return std::array{style.centre - half, style.centre + half}; }, false);
    VolumeStyle placed = to.placed(style);
    if (!style.colours.colour && !style.colours.values && style.scale.legend)
        placed.scale.legends_before = to.state.legends++;
    to.painter.draw_volume(to.queue, values, viewpoint(), placed);
}

void FrameView::draw_splats(const Splats& splats, const SplatStyle& style) {
    Drawing{*this, Drawing::colour}.draw_splats(
        splats, style, [&](const Drawing& to) { return splats.bulk(to.queue); });
}

void FrameView::draw_splats(const SplatArrays& arrays, const SplatStyle& style) {
    Drawing{*this, Drawing::colour}.draw_splats(arrays, style, [&](const Drawing& to) {
        return to.painter.find_bulk(to.queue, arrays.positions);
    });
}

GridPlacement FrameView::draw_field(const Field& field, const FieldStyle& style) {
    const Drawing to{*this};
    to.views.is_covered_by_field |=
        style.background.w >= 1 && gl::get_viewport() == to.views.whole.rectangle;
    to.state.legends += style.legend ? 1 : 0;
    return to.draw_grid(style.interactive, [&](const GridZoom& zoom) {
        return to.painter.draw_field(to.queue, field, style, zoom);
    });
}

GridPlacement FrameView::draw_image(const StridedView& image, const ImageStyle& style) {
    const detail::ViewState& view = state();
    // The value under the pointer is drawn with depth. Software GL would blend with the old
    // colours.
    const bool covers = views_->has_old_colours && view.rectangle == views_->whole.rectangle &&
                        !grid_ && style.background.w >= 1 && !view.mouse.hovering &&
                        !views_->frame.painter->interop().context().is_software();
    const Drawing to{*this, covers ? Drawing::nothing : Drawing::depth};
    const GridPlacement placed = to.draw_grid(style.interactive, [&](const GridZoom& zoom) {
        return to.painter.draw_image(to.queue, image, style, zoom);
    });
    views_->has_old_colours = false;
    return placed;
}

void FrameView::draw_caption(std::string_view text) {
    Drawing{*this}.painter.draw_caption(text);
}

void FrameView::draw_image(Sampled image) {
    Drawing{*this, Drawing::colour}.painter.draw_image(image);
}

void FrameView::draw(const gl::Program& program, const DrawCall& call) {
    Drawing{*this, call.depth_test ? Drawing::depth : Drawing::colour}.painter.draw(program, call,
                                                                                    viewpoint());
}

} // namespace baton
