#include "display.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

namespace baton::test {

VirtualDisplay::VirtualDisplay()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1024x640x24", "-nolisten", "tcp",
               "-noreset"}) {
    while (!server_.output().ends_with('\n'))
        if (server_.wait_for(0.05)) throw Error{Errc::io_failed, "start", "Xvfb", server_.errors()};
}

VirtualDisplay::~VirtualDisplay() {
    server_.interrupt(); // So that it removes its socket.
    server_.wait_for(5);
}

std::string VirtualDisplay::variable() const {
    return "DISPLAY=:" + std::string{trim(server_.output())};
}

} // namespace baton::test
