// Holds a browser's input until frames take it.
#pragma once

#include <baton/app/detail/serve/messages.hpp>
#include <baton/app/input_collector.hpp>

#include <deque>

namespace baton::detail {

/// A network delivers events in bursts, and the overlay sees only each frame's final state. So an
/// event whose order matters, such as a press or Enter, gets a frame to itself.
class RemoteInput {
public:
    void add(BrowserMessage event, double now_us);
    /// Forgets what still waits, and releases all that is down.
    void reset();
    /// When the oldest event that still waits came. Infinite if there is none.
    double backlog_us() const;
    void drop(const Path& file) { collector_.drop({file}); }
    /// For one frame, of this size.
    Input take(IVec2 size);

private:
    void apply(const BrowserMessage& event, IVec2 size);

    std::deque<std::pair<BrowserMessage, double>> events_;
    InputCollector collector_;
    Vec2 cursor_{};
};

} // namespace baton::detail
