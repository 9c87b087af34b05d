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

void Progress::show(Index done) {
    if (total_ == 0 || now_us() < next_us_) return;
    constexpr Index width = 30;
    const std::string bar(width * std::min(done, total_) / total_, '#');
    std::fputs(fmt::format("\r{} [{:<{}}] {}/{}\x1b[K", label_, bar, width, done, total_).c_str(),
               stderr);
    next_us_ = now_us() + 100e3;
    shown_ = true;
}

} // namespace baton
