#include "play/watcher.hpp"

#include <baton/core/system.hpp>
#include <baton/core/text.hpp>

#include <chrono>
#include <sstream>

namespace baton::tools {
namespace {

constexpr std::chrono::milliseconds look_every{40};
constexpr Index most_watched_files = 64;

/// The names in its `#include "name"` lines.
std::vector<std::string> own_includes(const std::string& text) {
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
    return read_file(file, most_play_bytes);
}

Watcher::Watcher(Path file, Builder builder)
    : file_(std::move(file)), builder_(std::move(builder)) {
    Texts texts = read_texts(); // Before the build, so that a save during it is not missed.
    build({});
    thread_ = std::jthread{
        [this](const std::stop_token& stop, Texts built) { watch(stop, std::move(built)); },
        std::move(texts)};
}

std::optional<Outcome> Watcher::take() {
    const std::scoped_lock lock{mutex_};
    if (outcomes_.empty()) return std::nullopt;
    Outcome oldest = std::move(outcomes_.front());
    outcomes_.erase(outcomes_.begin());
    return oldest;
}

Watcher::Texts Watcher::read_texts() const {
    Texts texts;
    std::vector<Path> waiting{file_};
    while (!waiting.empty() && texts.size() < most_watched_files) {
        const Path path = waiting.back();
        waiting.pop_back();
        if (texts.contains(path)) continue;
        try {
            texts[path] = read_play_file(path);
            for (const std::string& name : own_includes(*texts[path]))
                waiting.push_back((path.parent_path() / name).lexically_normal());
        } catch (const Error&) {
            texts[path] = std::nullopt; // The build will say why, if it matters.
        }
    }
    return texts;
}

void Watcher::build(const std::stop_token& stop) {
    Outcome outcome;
    const double start_us = now_us();
    try {
        read_play_file(file_);
        outcome.build = builder_(file_, stop);
        if (!outcome.build) return;
    } catch (const std::exception& failure) {
        outcome.error = failure.what();
    }
    outcome.took_us = now_us() - start_us;
    const std::scoped_lock lock{mutex_};
    outcomes_.push_back(std::move(outcome));
}

void Watcher::watch(const std::stop_token& stop, Texts built) {
    Texts before = built;
    while (!stop.stop_requested()) {
        std::this_thread::sleep_for(look_every);
        Texts now = read_texts();
        // A file that is half written, or missing between two renames, differs at the next look.
        if (now == before && now != built) {
            built = now;
            build(stop);
        }
        before = std::move(now);
    }
}

} // namespace baton::tools
