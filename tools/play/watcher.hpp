#pragma once

#include "play/build.hpp"

#include <map>
#include <mutex>
#include <thread>

namespace baton::tools {

/// What came of one save: a build, or the reason that there is none.
struct Outcome {
    std::unique_ptr<Build> build;
    std::string error;
    double took_us = 0;
};

/// Builds a file again, on a thread of its own, whenever it or a header of its own changes. It
/// compares contents by name, so it does not matter how an editor saves.
class Watcher {
public:
    /// Makes the first build before it returns.
    Watcher(Path file, Builder builder);

    /// The oldest outcome that has not been taken. Never waits for a build.
    std::optional<Outcome> take();

private:
    /// The text of each file; nothing for one that cannot be read.
    using Texts = std::map<Path, std::optional<std::string>>;

    Texts read_texts() const;
    void build(const std::stop_token& stop);
    void watch(const std::stop_token& stop, Texts built);

    Path file_;
    Builder builder_;
    std::mutex mutex_;
    std::vector<Outcome> outcomes_;
    std::jthread thread_; // Last, so that it ends first.
};

/// Throws `bad_input` unless this is a plain file, short enough to play.
std::string read_play_file(const Path& file);

} // namespace baton::tools
