#pragma once

#include "build.hpp"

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
    void build(const std::stop_token& stop);
    void watch(const std::stop_token& stop, PlaySources built);

    Path file_;
    Builder builder_;
    std::mutex mutex_;
    std::vector<BuildResult> results_;
    std::jthread thread_; // Last, so that it is joined first.
};

} // namespace baton::tools
