// A headless Chromium, driven by its DevTools protocol over two pipes.
#pragma once

#include <support/files.hpp>

#include <baton/kernel/vector.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {

class Chromium {
public:
    /// It saves downloads in that folder. Throws `unavailable`.
    explicit Chromium(const Path& downloads);

    /// A command to its one page. Throws if it fails.
    nlohmann::json call(const std::string& method, const nlohmann::json& parameters);
    nlohmann::json evaluate(const std::string& script);
    /// Whether a script comes to give true.
    bool eventually(const std::string& script);

    void resize(IVec2 size, double density = 1);
    /// In the page's units, from its top left. `modifiers` is 2 for Ctrl.
    void mouse(const std::string& type, IVec2 at, bool down, int modifiers = 0);
    void drag(IVec2 from, IVec2 to);
    /// `key` and `code` are as a KeyboardEvent has them. A single character is typed too.
    void key(const std::string& type, const std::string& key, const std::string& code,
             int modifiers = 0);
    void tap(const std::string& key, const std::string& code);

private:
    TemporaryFolder profile_;
    Process process_;
    std::string session_, unread_;
    int last_id_ = 0;
};

} // namespace baton::test
