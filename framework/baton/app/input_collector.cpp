#include <baton/app/input_collector.hpp>

#include <baton/app/detail/key_names.hpp>
#include <baton/kernel/maths.hpp>

#include <algorithm>
#include <utility>

namespace baton::detail {

void InputCollector::move_to(Vec2 position) {
    Mouse& mouse = input_.mouse;
    const Vec2 step = position - std::exchange(cursor_, position);
    if (!captured_) mouse.position = position;
    mouse.moved |= step != Vec2{};
    mouse.motion += step;
    if (down_.left) mouse.left_drag += step;
    if (down_.right) mouse.right_drag += step;
    if (down_.middle) mouse.middle_drag += step;
    constexpr float drag_threshold = 6; // In pixels.
    if (click_start_ && length(position - *click_start_) >= drag_threshold) click_start_.reset();
}

void InputCollector::set_captured(bool captured, Vec2 position) {
    captured_ = captured;
    cursor_ = position;
}

void InputCollector::set_button(Button button, bool down) {
    Mouse& mouse = input_.mouse;
    down_.*button = down;
    Mouse::Buttons& changed = down ? mouse.pressed : mouse.released;
    changed.*button = true;
    if (down) mouse.press_position = mouse.position;
    if (button != &Mouse::Buttons::left) return;
    if (!down && click_start_) mouse.clicks.push_back(mouse.position);
    click_start_ = down ? std::optional{cursor_} : std::nullopt;
}

void InputCollector::press_key(int id, const std::string& name, Modifiers modifiers) {
    held_[id] = name;
    input_.held_keys.push_back(name);
    std::string shortcut;
    if (std::ranges::count(modifier_names, name) == 0)
        for (Index i = 0; i < modifiers.size(); ++i)
            if (modifiers.at(i)) (shortcut += modifier_names.at(i)) += '+';
    if (shortcut == "shift+") {
        input_.shifted_keys.push_back(name);
        shortcut.clear();
    }
    input_.keys.push_back(shortcut + name);
}

void InputCollector::release_key(int id) {
    if (const auto key = held_.extract(id)) input_.released_keys.push_back(key.mapped());
}

void InputCollector::release_all() {
    while (!held_.empty()) release_key(held_.begin()->first);
    click_start_.reset();
    for (const Button button :
         {&Mouse::Buttons::left, &Mouse::Buttons::middle, &Mouse::Buttons::right})
        if (down_.*button) set_button(button, false);
}

Input InputCollector::take() {
    Mouse& mouse = input_.mouse;
    mouse.left = down_.left || mouse.pressed.left;
    mouse.right = down_.right || mouse.pressed.right;
    mouse.middle = down_.middle || mouse.pressed.middle;
    mouse.hovering = hovering_ && !captured_;
    mouse.captured = captured_;
    for (const auto& [id, name] : held_)
        if (std::ranges::count(input_.held_keys, name) == 0) input_.held_keys.push_back(name);
    return std::exchange(input_,
                         {{.position = mouse.position, .press_position = mouse.press_position}});
}

} // namespace baton::detail
