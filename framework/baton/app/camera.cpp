#include <baton/app/camera.hpp>

#include <baton/kernel/maths.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace baton {

void Camera::frame(glm::vec3 centre, float radius) {
    target = centre;
    distance = radius / std::sin(field_of_view / 2);
}

void Camera::handle(const Mouse& mouse, IVec2 picture_size) {
    const auto pixels = float(std::min(picture_size.x, picture_size.y));
    constexpr float radians_across = 3, max_pitch = 1.55f;
    const Vec2 rotation = turns ? radians_across * mouse.left_drag / pixels : Vec2{};
    yaw -= rotation.x;
    pitch = std::clamp(pitch - rotation.y, -max_pitch, max_pitch);
    // What lies at the target's depth stays under the pointer.
    const Vec2 pan = mouse.right_drag * (2 * distance * std::tan(field_of_view / 2) / pixels);
    target -= glm::vec3{pan.x, pan.y, 0} * glm::mat3{view()};
    distance = std::clamp(distance * std::pow(0.88f, mouse.wheel), 1e-6f, 1e9f);
}

glm::vec3 Camera::position() const {
    const float horizontal = std::cos(pitch);
    return target + distance * glm::vec3{horizontal * std::sin(yaw), std::sin(pitch),
                                         horizontal * std::cos(yaw)};
}

glm::mat4 Camera::view() const {
    return glm::lookAt(position(), target, glm::vec3{0, 1, 0});
}

glm::mat4 Camera::projection(IVec2 picture_size) const {
    const float aspect = float(picture_size.x) / float(picture_size.y);
    const float vertical = 2 * std::atan(std::tan(field_of_view / 2) / std::min(aspect, 1.0f));
    return glm::infinitePerspective(vertical, aspect, distance / 100);
}

Rays Camera::rays(IVec2 picture_size) const {
    const glm::mat3 axes = glm::transpose(glm::mat3{view()});
    const auto pixels = float(std::min(picture_size.x, picture_size.y));
    return {.eye = position(),
            .right = axes[0],
            .up = axes[1],
            .ahead = -axes[2],
            .corner = Vec2(picture_size) * (std::tan(field_of_view / 2) / pixels)};
}

glm::vec3 Camera::point_under(Vec2 pixel, IVec2 picture_size, glm::vec3 anchor) const {
    const Rays all = rays(picture_size);
    const float depth = dot(Vec3{anchor} - all.eye, all.ahead);
    return all.eye + depth * all.through(2 * pixel / Vec2(picture_size) - 1);
}

} // namespace baton
