#include "watcher.hpp"

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <chrono>
#include <sstream>

namespace baton::tools {
namespace {

constexpr std::chrono::milliseconds poll_interval{40};
constexpr Index max_watched_files = 64;

/// The names in its `#include "name"` lines.
std::vector<std::string> quoted_includes(const std::string& text) {
    std::vector<std::string> names;
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        std::string_view rest = trim(line);
        const auto skip = [&](std::string_view word) {
            if (!rest.starts_with(word)) return false;
            rest = trim(rest.substr(word.size()));
            return true;
        };
        if (skip("#") && skip("include") && skip("\""))
            names.emplace_back(rest.substr(0, rest.find('"')));
    }
    return names;
}

} // namespace

std::string read_play_file(const Path& file) {
    if (std::error_code unknown; is_other(file, unknown))
        throw Error{Errc::bad_input, "watch", file.native(), "it is not a plain file"};
    return read_file(file, max_play_bytes);
}

Watcher::Watcher(Path file, Builder builder)
    : file_(std::move(file)), builder_(std::move(builder)) {
    Snapshot snapshot =
        read_snapshot(); // Before the build, so that a save during it is not missed.
    build({});
    thread_ = std::jthread{
        [this](const std::stop_token& stop, Snapshot built) { watch(stop, std::move(built)); },
        std::move(snapshot)};
}

std::optional<BuildResult> Watcher::take() {
    const std::scoped_lock lock{mutex_};
    if (results_.empty()) return std::nullopt;
    BuildResult oldest = std::move(results_.front());
    results_.erase(results_.begin());
    return oldest;
}

Watcher::Snapshot Watcher::read_snapshot() const {
    Snapshot snapshot;
    std::vector<Path> waiting{file_};
    while (!waiting.empty() && snapshot.size() < max_watched_files) {
        const Path path = waiting.back();
        waiting.pop_back();
        if (snapshot.contains(path)) continue;
        try {
            snapshot[path] = read_play_file(path);
            for (const std::string& name : quoted_includes(*snapshot[path]))
                waiting.push_back((path.parent_path() / name).lexically_normal());
        } catch (const Error&) {
            snapshot[path] = std::nullopt; // The build will say why, if it matters.
        }
    }
    return snapshot;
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

void Watcher::watch(const std::stop_token& stop, Snapshot built) {
    Snapshot before = built;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(poll_interval);
        Snapshot now = read_snapshot();
        // Two polls must agree, which skips a file that is half written or is between two renames.
        if (now == before && now != built) {
            built = now;
            build(stop);
        }
        before = std::move(now);
    }
}

} // namespace baton::tools
