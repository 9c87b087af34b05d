#include "watcher.hpp"

#include <baton/core/system.hpp>

#include <chrono>

namespace baton::tools {
namespace {

constexpr std::chrono::milliseconds poll_interval{40};

} // namespace

Watcher::Watcher(Path file, Builder builder)
    : file_(std::move(file)), builder_(std::move(builder)) {
    // Before the build, so that a save during it is not missed.
    PlaySources snapshot = read_play_sources(file_);
    build({});
    thread_ = std::jthread{
        [this](const std::stop_token& stop, PlaySources built) { watch(stop, std::move(built)); },
        std::move(snapshot)};
}

std::optional<BuildResult> Watcher::take() {
    const std::scoped_lock lock{mutex_};
    if (results_.empty()) return std::nullopt;
    BuildResult oldest = std::move(results_.front());
    results_.erase(results_.begin());
    return oldest;
}

void Watcher::build(const std::stop_token& stop) {
    BuildResult result;
    const double start_us = now_us();
    try {
        read_play_file(file_);
        result.build = builder_(file_, stop);
        if (!result.build) return;
    } catch (const std::exception& failure) {
        result.error = failure.what();
    }
    result.took_us = now_us() - start_us;
    const std::scoped_lock lock{mutex_};
    results_.push_back(std::move(result));
}

void Watcher::watch(const std::stop_token& stop, PlaySources built) {
    PlaySources before = built;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(poll_interval);
        PlaySources now = read_play_sources(file_);
        // Two polls must agree, which skips a file that is half written or is between two renames.
        if (now == before && now != built) {
            built = now;
            build(stop);
        }
        before = std::move(now);
    }
}

} // namespace baton::tools
