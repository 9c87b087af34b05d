// What a browser sends to a served program: a message on each line.
#include "target.hpp"

#include <baton/app/detail/serve/remote_input.hpp>
#include <baton/kernel/maths.hpp>

#include <sstream>

void fuzz(std::string_view bytes) {
    using namespace baton;
    using Kind = detail::BrowserMessage::Kind;
    detail::RemoteInput events;
    int count = 0;
    std::istringstream lines{std::string{bytes}};
    for (std::string line; std::getline(lines, line); ++count)
        if (const auto message = detail::parse_browser_message(line);
            message && message->is_input())
            events.add(*message, 0);
    events.add({Kind::blur}, 0);
    for (; count >= 0; --count) {
        const Mouse mouse = events.take({640, 480}).mouse;
        require(is_finite(mouse.position + mouse.motion + mouse.wheel), "the pointer stays finite");
    }
    const Input last = events.take({640, 480});
    require(last.held_keys.empty() && !last.mouse.left, "nothing stays down after a blur");
}
