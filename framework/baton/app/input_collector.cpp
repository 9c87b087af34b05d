#include <baton/app/input_collector.hpp>

#include <baton/kernel/maths.hpp>

#include <utility>

namespace baton::detail {

void InputCollector::move_to(Vec2 position) {
    Mouse& mouse = input_.mouse;
    const Vec2 step = position - std::exchange(mouse.position, position);
    mouse.moved |= step != Vec2{};
    if (left_) mouse.left_drag += step;
    if (right_) mouse.right_drag += step;
    constexpr float drag_threshold = 6; // In pixels.
    if (click_start_ && length(position - *click_start_) >= drag_threshold) click_start_.reset();
}

void InputCollector::set_left(bool down) {
    Mouse& mouse = input_.mouse;
    left_ = down;
    mouse.left |= down;
    if (!down && click_start_) mouse.clicks.push_back(mouse.position);
    click_start_ = down ? std::optional{mouse.position} : std::nullopt;
}

void InputCollector::set_right(bool down) {
    right_ = down;
    input_.mouse.right |= down;
}

Input InputCollector::take() {
    input_.mouse.left |= left_;
    input_.mouse.right |= right_;
    return std::exchange(input_, {{.position = input_.mouse.position}});
}

} // namespace baton::detail
