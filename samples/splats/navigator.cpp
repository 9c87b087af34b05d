#include "navigator.hpp"

#include <baton/core/system.hpp>

#include <algorithm>
#include <climits>

namespace splats {
namespace {

using namespace baton;

/// In the order of `Camera::Up`.
Words up_names() {
    return {"y", "z", "x", "-y", "-z", "-x"};
}

/// The axis nearest to the cameras' own up. Without any, a trainer's usual one.
std::string likely_up(const std::vector<SplatCamera>& cameras, bool is_generated) {
    Vec3 sum{0, is_generated ? 1e-3f : -1e-3f, 0};
    for (const SplatCamera& camera : cameras) sum -= camera.rotation[1];
    const std::array along{sum.y, sum.z, sum.x, -sum.y, -sum.z, -sum.x};
    return up_names()[Index(std::ranges::max_element(along) - along.begin())];
}

Camera::Up up_named(const std::string& name) {
    const Words names = up_names();
    return Camera::Up(std::ranges::find(names, name) - names.begin());
}

} // namespace

std::optional<Vec3> point_at(Queue& queue, const Splats& splats, const SplatStyle& style,
                             Viewpoint viewpoint, Vec2 size, Vec2 pixel) {
    const Vec2 centred = 2 * pixel / size - 1;
    const Vec3 ray{centred.x / viewpoint.projection[0].x, centred.y / viewpoint.projection[1].y,
                   -1};
    Mat4 zoom;
    zoom[0].x = size.x, zoom[1].y = size.y;
    zoom[3] = {-centred.x * size.x, -centred.y * size.y, 0, 1};
    viewpoint.projection = zoom * viewpoint.projection;

    Image<Rgba16f> colour{queue.device(), {1, 1}, "picked colour"};
    Image<float> depth{queue.device(), {1, 1}, "picked depth"};
    SplatRenderer{queue.device()}.render(queue, splats, viewpoint, {colour, depth},
                                         {.scale = style.scale, .crop = style.crop});
    if (queue.download(colour)[0].w < 0.2f) return std::nullopt;
    return (transpose(viewpoint.view) *
            Vec4{ray * queue.download(depth)[0] - viewpoint.view[3].xyz(), 0})
        .xyz();
}

Navigator::Navigator(Setup& setup, std::vector<SplatCamera> cameras, const Bounds& bulk,
                     bool is_generated)
    : cameras_(std::move(cameras)), bulk_(bulk),
      up_(setup.choice(
          "up", likely_up(cameras_, is_generated), up_names(),
          {.help = "The scene's axis that points up; for a file, the cameras' or else -y",
           .follows_input = true})),
      flies_(
          setup.toggle("fly", false, {.help = "Fly with W, A, S, D, Q and E, and do not orbit"})) {
    number_ = &setup.parameter("camera", 1, {1, cameras_.empty() ? INT_MAX : cameras_.size()},
                               {.help = "Which of --cameras, counting from 1",
                                .shown = cameras_.size() > 1,
                                .follows_input = true});
    if (cameras_.empty()) setup.set_aside({"camera"}, "there are no --cameras");
    setup.mouse_help.emplace_back("Double click", "Turn about that point");
    Camera& camera = setup.camera;
    camera = {.pitch = is_generated ? 0.2f : 0.35f, .up = up_named(up_)};
    camera.frame((bulk.low + bulk.high) / 2,
                 (is_generated ? 0.35f : 0.38f) * length(bulk.high - bulk.low));
    if (cameras_.empty()) return;
    setup.claim_key("c", "Go back to the trainer's camera");
    go_to(camera, Index(*number_ - 1));
}

void Navigator::go_to(Camera& camera, Index index) {
    const SplatCamera& from = cameras_[index_ = index];
    const Vec3 ahead = from.rotation[2];
    const float distance = max(dot((bulk_.low + bulk_.high) / 2 - from.position, ahead),
                               0.15f * length(bulk_.high - bulk_.low));
    camera.look_at(from.position, from.position + distance * ahead);
    placed_ = camera;
}

Viewpoint Navigator::update(Frame& frame, const Splats& splats, const SplatStyle& style) {
    Camera& camera = frame.camera();
    camera.mode = flies_ ? Camera::Mode::fly : Camera::Mode::orbit;
    if (placed_) placed_->mode = camera.mode;
    if (const Vec3 eye = camera.position(); camera.up != up_named(up_)) {
        camera.up = up_named(up_);
        camera.look_at(eye, camera.target);
    }
    if (!cameras_.empty() && (Index(*number_ - 1) != index_ || frame.input().pressed("c")))
        go_to(camera, Index(*number_ - 1));
    if (placed_ == camera) {
        // So that the picture keeps its size when the user takes over.
        const Mat4 projection = cameras_[index_].viewpoint(frame.size()).projection;
        placed_->field_of_view = camera.field_of_view =
            2 * std::atan(1 / max(projection[0].x, projection[1].y));
    }

    const auto viewpoint = [&] {
        return placed_ == camera ? cameras_[index_].viewpoint(frame.size()) : frame.viewpoint();
    };
    // Where frames are slow, two clicks may arrive long after each other.
    ++frames_since_click_;
    for (const Vec2 click : frame.mouse().clicks) {
        const bool is_double = last_click_ && length(click - *last_click_) < 8 &&
                               (now_us() - last_click_us_ < 500e3 || frames_since_click_ <= 4);
        last_click_ = is_double ? std::nullopt : std::optional{click};
        last_click_us_ = now_us();
        frames_since_click_ = 0;
        if (const auto point = is_double ? point_at(frame.queue(), splats, style, viewpoint(),
                                                    Vec2(frame.size()), click)
                                         : std::nullopt)
            camera.look_at(camera.position(), *point);
    }
    return viewpoint();
}

void Navigator::show_figures() const {
    if (!cameras_.empty()) ui::figure("Camera", cameras_[index_].name);
}

} // namespace splats
