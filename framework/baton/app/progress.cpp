#include <baton/app/progress.hpp>

#include <baton/core/system.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace baton {

Progress::Progress(std::string label, Index total)
    : label_(std::move(label)), total_(errors_go_to_terminal() ? total : 0),
      next_us_(now_us() + 500e3) {}

Progress::~Progress() {
    if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::show(Index done, std::string_view detail) {
    if (total_ == 0 || now_us() < next_us_) return;
    constexpr Index width = 30;
    const std::string bar(width * std::min(done, total_) / total_, '#');
    // Line wrapping is turned off while it prints, since only the last line can be overwritten.
    std::fputs(fmt::format("\r\x1b[?7l{} [{:<{}}] {}/{} {}\x1b[K\x1b[?7h", label_, bar, width, done,
                           total_, detail)
                   .c_str(),
               stderr);
    next_us_ = now_us() + 100e3;
    shown_ = true;
}

} // namespace baton
