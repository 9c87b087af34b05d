#include <baton/app/detail/views/view_set.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace baton::detail {
namespace {

bool contains(IVec4 rectangle, Vec2 pixel) {
    const Vec2 at = pixel - Vec2(rectangle.xy());
    return at.x >= 0 && at.y >= 0 && at.x < float(rectangle.z) && at.y < float(rectangle.w);
}

bool still_suits(const std::array<Vec3, 2>& framed, const std::array<Vec3, 2>& now) {
    const float size = length(framed[1] - framed[0]), new_size = length(now[1] - now[0]);
    const float twice_shift = length(now[0] + now[1] - framed[0] - framed[1]);
    return twice_shift + new_size <= 1.5f * size && new_size >= size / 4;
}

} // namespace

void ViewSet::begin_frame(ViewFrame next) {
    frame = std::move(next);
    const Mouse& mouse = frame.input.mouse;
    const bool dragging = mouse.left || mouse.right || mouse.middle;
    if (!std::exchange(was_dragging_, dragging) && !mouse.captured) {
        mouse_owner_ = &whole;
        for (const ViewState* view : used_)
            if (contains(view->rectangle, dragging ? mouse.press_position : mouse.position))
                mouse_owner_ = view;
    }
    used_.clear();
    // A name may be made anew in each frame.
    if (parts_.size() > 1024) {
        std::erase_if(parts_, [&](const auto& part) { return part.second.last_frame < number_; });
        mouse_owner_ = &whole;
    }
    ++number_;
    is_covered_by_field = has_mesh = has_volume = false;

    const IVec2 size = frame.canvas->size();
    start(whole, {0, 0, size.x, size.y});
    whole.mouse = mouse;
    frame.painter->set_scene(look.develop ? frame.canvas->scene().id() : 0);
    frame.painter->set_clear_area(
        IVec4(frame.clear * Vec4(IVec4{size.x, size.y, size.x, size.y}) + 0.5f));
    has_old_colours = has_old_depths = true;
    if (!before_use) clear_scene(look.uses_depth); // A sample may draw with GL calls of its own.
}

void ViewSet::clear_scene(bool with_depth) {
    if (!has_old_colours && !(with_depth && has_old_depths)) return;
    const auto stage = frame.painter->interop().time_gl("clear");
    const Canvas::Scene& scene = frame.canvas->scene();
    if (std::exchange(has_old_colours, false)) scene.clear_colour({look.background, 1});
    if (with_depth && std::exchange(has_old_depths, false)) scene.clear_depth();
}

void ViewSet::start(ViewState& view, IVec4 rectangle) {
    const Mouse& mouse = frame.input.mouse;
    const bool has_mouse = &view == mouse_owner_;
    view.rectangle = rectangle;
    view.legends = 0;
    view.has_drawn = false;
    const std::optional<GridPlacement> grid = std::exchange(view.zoomed_grid, std::nullopt);
    view.mouse = has_mouse
                     ? mouse
                     : Mouse{.position = mouse.position, .press_position = mouse.press_position};
    const Vec2 corner(rectangle.xy());
    view.mouse.position -= corner;
    view.mouse.press_position -= corner;
    for (Vec2& click : view.mouse.clicks) click -= corner;
    if (!has_mouse) return;

    const Mouse& own = view.mouse;
    if (!grid) {
        view.camera->handle(own, view.size());
    } else if (own.wheel != 0 || own.moved) {
        const Vec2 drag =
            own.right_drag + own.middle_drag + (view.camera->turns ? own.left_drag : Vec2{});
        view.zoom.handle(*grid, own.position, drag, own.wheel);
    }
    view.camera->handle_keys(frame.input, frame.seconds);
}

ViewState& ViewSet::part(const std::string& name, IVec4 rectangle, const Camera& first) {
    Part& found = parts_.try_emplace(name, first).first->second;
    if (std::exchange(found.last_frame, number_) != number_) {
        found.state.name = name;
        used_.push_back(&found.state);
        start(found.state, rectangle);
    }
    found.state.rectangle = rectangle;
    return found.state;
}

void ViewSet::end_frame() {
    const auto remember = [](ViewState& view) {
        view.last_camera = *view.camera;
        view.last_size = view.size();
        if (!view.first_camera) view.first_camera = *view.camera;
        if (view.bounds) view.framing = ViewState::Framing::done;
    };
    remember(whole);
    for (ViewState* view : used_) remember(*view);

    clear_scene(false);
    Look shown = look;
    shown.smooth_edges |= has_mesh;
    // What a program's own shaders draw on a field is in sRGB, as the field is.
    if (is_covered_by_field && used_.empty() && !has_mesh && !has_volume) shown.develop = false;
    frame.canvas->develop(*frame.painter, shown);
    frame.painter->set_scene(0);
    frame.painter->set_clear_area({});
}

void ViewSet::recentre() {
    const auto reset = [](ViewState& view) {
        if (view.first_camera) *view.camera = *view.first_camera;
        view.zoom = {};
        if (view.bounds) view.framing = ViewState::Framing::gathering;
        view.bounds.reset();
    };
    reset(whole);
    for (auto& [name, part] : parts_) reset(part.state);
}

bool ViewSet::flies() const {
    const auto has_fly_camera = [](const ViewState* view) {
        return view->camera->mode == Camera::Mode::fly;
    };
    return has_fly_camera(&whole) || std::ranges::any_of(used_, has_fly_camera);
}

void ViewSet::frame_data(ViewState& view,
                         const std::function<std::optional<std::array<Vec3, 2>>()>& bounds,
                         bool planar) const {
    using enum ViewState::Framing;
    Camera& camera = *view.camera;
    const Camera plain;
    if (follows_data && view.framing == done && view.bounds && camera == view.first_camera)
        if (const auto now = bounds(); now && !still_suits(*view.bounds, *now)) {
            view.framing = gathering;
            view.bounds.reset();
            view.first_camera.reset();
        }
    if (!frames_data || view.framing == done) return;
    if (view.framing == undecided) {
        const bool is_placed = camera.target != plain.target || camera.distance != plain.distance;
        view.framing = is_placed ? done : gathering;
        if (is_placed) return;
        if (planar && camera == Camera{.up = camera.up}) camera = {.mode = Camera::Mode::flat};
    }
    const auto more = bounds();
    if (!more) return;
    const auto [low, high] = view.bounds.value_or(*more);
    view.bounds = {min(low, (*more)[0]), max(high, (*more)[1])};
    const Vec3 half = (*view.bounds)[1] / 2 - (*view.bounds)[0] / 2;
    const Vec2 shape = Vec2(view.size()) / float(std::min(view.size().x, view.size().y));
    const float radius = camera.mode == Camera::Mode::flat && planar
                             ? 1.1f * max(half.x / shape.x, half.y / shape.y)
                             : std::hypot(half.x, half.y, half.z);
    camera.frame((*view.bounds)[0] + half, radius > 0 ? radius : 1);
}

} // namespace baton::detail
