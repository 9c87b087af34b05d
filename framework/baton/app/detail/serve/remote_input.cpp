#include <baton/app/detail/serve/remote_input.hpp>

#include <cmath>

namespace baton::detail {
namespace {

using EventKind = BrowserMessage::Kind;

InputCollector::Modifiers modifiers_of(const BrowserMessage& key) {
    const int bits = int(key.numbers[1]);
    return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
}

bool needs_own_frame(const BrowserMessage& event) {
    if (event.kind != EventKind::press && event.kind != EventKind::release)
        return event.kind == EventKind::button;
    const auto [ctrl, alt, shift, super] = modifiers_of(event);
    const bool only_types =
        event.text.size() == 1 || event.text == "space" || event.text == "shift";
    return ctrl || alt || super || !only_types;
}

} // namespace

void RemoteInput::add(BrowserMessage event, double now_us) {
    constexpr Index max_events = 1024; // Past this, the program has stopped taking input.
    if (events_.size() == max_events) reset();
    if (event.kind == EventKind::move && !events_.empty() &&
        events_.back().first.kind == event.kind)
        events_.back().first = std::move(event);
    else
        events_.emplace_back(std::move(event), now_us);
}

void RemoteInput::reset() {
    events_.clear();
    collector_.release_all();
    collector_.set_hovering(false);
    collector_.set_captured(false, cursor_);
}

double RemoteInput::backlog_us() const {
    return events_.empty() ? HUGE_VAL : events_.front().second;
}

Input RemoteInput::take(IVec2 size) {
    for (bool is_first = true, only_moved = true; !events_.empty(); is_first = false) {
        const BrowserMessage& event = events_.front().first;
        const bool alone = needs_own_frame(event);
        // A press may share the frame in which the pointer reaches its place.
        const bool presses = event.kind == EventKind::button && event.numbers[1] != 0;
        if (alone && !is_first && !(presses && only_moved)) break;
        only_moved &= event.kind == EventKind::move;
        apply(event, size);
        events_.pop_front();
        if (alone) break;
    }
    return collector_.take();
}

void RemoteInput::apply(const BrowserMessage& event, IVec2 size) {
    using Buttons = Mouse::Buttons;
    constexpr std::array buttons{&Buttons::left, &Buttons::middle, &Buttons::right};
    const Vec2 pair{float(event.numbers[0]), float(event.numbers[1])};
    switch (event.kind) {
    case EventKind::move:
        collector_.set_hovering(true);
        return collector_.move_to(cursor_ = Vec2{pair.x, 1 - pair.y} * Vec2(size));
    case EventKind::motion: return collector_.move_to(cursor_ += Vec2{pair.x, -pair.y});
    case EventKind::leave: return collector_.set_hovering(false);
    case EventKind::button: return collector_.set_button(buttons.at(Index(pair.x)), pair.y != 0);
    case EventKind::wheel: return collector_.scroll(pair.x);
    case EventKind::press:
        return collector_.press_key(int(pair.x), event.text, modifiers_of(event));
    case EventKind::release: return collector_.release_key(int(pair.x));
    case EventKind::text: return collector_.type(event.text);
    case EventKind::capture: return collector_.set_captured(pair.x != 0, cursor_);
    case EventKind::blur: return collector_.release_all();
    default: return;
    }
}

} // namespace baton::detail
