#include <baton/app/camera.hpp>

#include <baton/kernel/maths.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace baton {
namespace {

constexpr float max_pitch = 1.55f;

/// The rotation that takes y to the axis that is up.
glm::mat3 upright(Camera::Up up) {
    const int axis = static_cast<int>(up) % 3;
    const float sign = up < Camera::Up::minus_y ? 1 : -1;
    const glm::vec3 right{axis != 2, 0, axis == 2};
    const glm::vec3 above = sign * glm::vec3{axis == 2, axis == 0, axis == 1};
    return {right, above, glm::cross(right, above)};
}

glm::vec3 backward(const Camera& camera) {
    if (camera.mode == Camera::Mode::flat) return upright(camera.up)[2];
    const float horizontal = std::cos(camera.pitch);
    return upright(camera.up) * glm::vec3{horizontal * std::sin(camera.yaw), std::sin(camera.pitch),
                                          horizontal * std::cos(camera.yaw)};
}

/// The size of a pixel, one unit ahead.
float pixel_slope(const Camera& camera, IVec2 picture_size) {
    return 2 * std::tan(camera.field_of_view / 2) / float(std::min(picture_size.x, picture_size.y));
}

} // namespace

void Camera::frame(glm::vec3 centre, float radius) {
    target = centre;
    distance =
        radius / (mode == Mode::flat ? std::tan(field_of_view / 2) : std::sin(field_of_view / 2));
}

void Camera::look_at(glm::vec3 eye, glm::vec3 point) {
    const glm::vec3 offset = (eye - point) * upright(up);
    target = point;
    distance = std::max(glm::length(offset), 1e-6f);
    yaw = std::atan2(offset.x, offset.z);
    pitch = std::clamp(std::atan2(offset.y, std::hypot(offset.x, offset.z)), -max_pitch, max_pitch);
}

void Camera::handle(const Mouse& mouse, IVec2 picture_size) {
    const Vec2 drag = turns ? mouse.left_drag : Vec2{};
    const Vec2 turn =
        (mouse.captured ? mouse.motion : drag) / float(std::min(picture_size.x, picture_size.y));
    if (mode != Mode::flat && turn != Vec2{}) {
        const glm::vec3 eye = position();
        const float radians_across = mode == Mode::fly ? 1.5f : 3;
        yaw -= radians_across * turn.x;
        pitch = std::clamp(pitch - radians_across * turn.y, -max_pitch, max_pitch);
        if (mode == Mode::fly) target = eye - distance * backward(*this);
    }

    // What lies at the target's depth stays under the pointer.
    Vec2 pan = mouse.right_drag + mouse.middle_drag;
    const float zoom = std::pow(0.88f, mouse.wheel);
    if (mode == Mode::flat) pan += drag - (mouse.position - Vec2(picture_size) / 2) * (1 - zoom);
    pan *= distance * pixel_slope(*this, picture_size);
    target -= glm::vec3{pan.x, pan.y, 0} * glm::mat3{view()};
    if (mode == Mode::fly)
        speed = std::clamp(speed / zoom, 1e-4f, 1e4f);
    else if (mouse.wheel != 0)
        distance = std::clamp(distance * zoom, std::min(distance, 1e-6f), std::max(distance, 1e9f));
}

void Camera::handle_keys(const Input& input, float seconds) {
    if (mode != Mode::fly || input.held("ctrl")) return;
    const auto axis = [&](const char* less, const char* more) {
        return float(input.held(more)) - float(input.held(less));
    };
    const glm::vec3 step = glm::vec3{axis("a", "d"), 0, axis("w", "s")} * glm::mat3{view()} +
                           axis("q", "e") * upright(up)[1];
    target += step * (speed * distance * seconds * (input.held("shift") ? 4.0f : 1.0f));
}

glm::vec3 Camera::position() const {
    return target + distance * backward(*this);
}

glm::mat4 Camera::view() const {
    // Not from the two points: far from the origin, their difference is mostly rounding.
    return glm::translate(glm::lookAt(glm::vec3{0}, -backward(*this), upright(up)[1]), -position());
}

glm::mat4 Camera::projection(IVec2 picture_size) const {
    if (mode == Mode::flat) {
        const Vec2 half = Vec2(picture_size) * (0.5f * distance * pixel_slope(*this, picture_size));
        return glm::ortho(-half.x, half.x, -half.y, half.y, -1000 * distance, 1000 * distance);
    }
    const float aspect = float(picture_size.x) / float(picture_size.y);
    const float vertical = 2 * std::atan(std::tan(field_of_view / 2) / std::min(aspect, 1.0f));
    return glm::infinitePerspective(vertical, aspect, distance / 100);
}

Rays Camera::rays(IVec2 picture_size) const {
    const glm::mat3 axes = glm::transpose(glm::mat3{view()});
    return {.eye = position(),
            .right = axes[0],
            .up = axes[1],
            .ahead = -axes[2],
            .corner = Vec2(picture_size) * (0.5f * pixel_slope(*this, picture_size))};
}

glm::vec3 Camera::point_under(Vec2 pixel, IVec2 picture_size, glm::vec3 anchor) const {
    const Rays all = rays(picture_size);
    const float depth = dot(Vec3{anchor} - all.eye, all.ahead);
    const Vec3 across = all.through(2 * pixel / Vec2(picture_size) - 1) - all.ahead;
    return all.eye + depth * all.ahead + (mode == Mode::flat ? distance : depth) * across;
}

} // namespace baton
