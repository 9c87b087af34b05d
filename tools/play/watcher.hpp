#pragma once

#include "build.hpp"

#include <map>
#include <mutex>
#include <thread>

namespace baton::tools {

/// The result of compiling one save: a build, or an error message.
struct BuildResult {
    std::unique_ptr<Build> build;
    std::string error;
    double took_us = 0;
};

/// Rebuilds a file on a background thread whenever it, or a header that it includes in quotes,
/// changes. It polls the contents at each path, so it does not matter how an editor saves.
class Watcher {
public:
    /// Makes the first build before it returns.
    Watcher(Path file, Builder builder);

    /// The oldest result that has not been taken. Never waits for a build.
    std::optional<BuildResult> take();

private:
    /// The text of each file; nothing for one that cannot be read.
    using Snapshot = std::map<Path, std::optional<std::string>>;

    Snapshot read_snapshot() const;
    void build(const std::stop_token& stop);
    void watch(const std::stop_token& stop, Snapshot built);

    Path file_;
    Builder builder_;
    std::mutex mutex_;
    std::vector<BuildResult> results_;
    std::jthread thread_; // Last, so that it is joined first.
};

/// Throws `bad_input` unless this is a regular file within `max_play_bytes`.
std::string read_play_file(const Path& file);

} // namespace baton::tools
