#include "chromium.hpp"

#include <support/patience.hpp>

#include <poll.h>
#include <unistd.h>

namespace baton::test {
namespace {

std::vector<std::string> chromium_command(const Path& profile) {
    std::vector<std::string> command{"chromium",
                                     "--headless",
                                     "--remote-debugging-pipe",
                                     "--disable-gpu",
                                     "--disable-quic",
                                     "--no-first-run",
                                     "--disable-background-networking",
                                     "--disable-component-update",
                                     "--disable-sync",
                                     "--no-proxy-server",
                                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                     "--user-data-dir=" + profile.string()};
    if (geteuid() == 0)
        command.emplace_back("--no-sandbox"); // It does not start as root otherwise.
    return command;
}

} // namespace

Chromium::Chromium(const Path& downloads)
    : process_(chromium_command(profile_.path()), {.pipes = 2}) {
    call("Browser.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", downloads}});
    const nlohmann::json page = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget",
                    {{"targetId", page["targetId"]}, {"flatten", true}})["sessionId"];
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

nlohmann::json Chromium::call(const std::string& method, const nlohmann::json& parameters) {
    nlohmann::json command{{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) command["sessionId"] = session_;
    const std::string text = command.dump() + '\0';
    EXPECT_TRUE(process_.pipe(0).write(std::as_bytes(std::span{text})));
    for (pollfd answers{process_.pipe(1).descriptor(), POLLIN};;) {
        if (const Index end = unread_.find('\0'); end != std::string::npos) {
            const auto message = nlohmann::json::parse(unread_.substr(0, end));
            unread_.erase(0, end + 1);
            if (message.value("id", 0) != last_id_) continue;
            if (message.contains("error")) throw std::runtime_error{method + ": " + message.dump()};
            return message["result"];
        }
        std::array<char, 4096> part{};
        const ssize_t count =
            poll(&answers, 1, 120'000) > 0 ? ::read(answers.fd, part.data(), part.size()) : 0;
        if (count <= 0) throw std::runtime_error{"Chromium does not answer: " + process_.errors()};
        unread_.append(part.data(), Index(count));
    }
}

nlohmann::json Chromium::evaluate(const std::string& script) {
    return call("Runtime.evaluate", {{"expression", script},
                                     {"returnByValue", true},
                                     {"userGesture", true}})["result"]["value"];
}

bool Chromium::eventually(const std::string& script) {
    return test::eventually([&] { return evaluate(script) == true; }, 60);
}

void Chromium::resize(IVec2 size, double density) {
    call(
        "Emulation.setDeviceMetricsOverride",
        {{"width", size.x}, {"height", size.y}, {"deviceScaleFactor", density}, {"mobile", false}});
}

void Chromium::mouse(const std::string& type, IVec2 at, bool down, int modifiers) {
    call("Input.dispatchMouseEvent", {{"type", type},
                                      {"x", at.x},
                                      {"y", at.y},
                                      {"button", down || type != "mouseMoved" ? "left" : "none"},
                                      {"buttons", int(down)},
                                      {"clickCount", 1},
                                      {"modifiers", modifiers}});
}

void Chromium::drag(IVec2 from, IVec2 to) {
    mouse("mouseMoved", from, false);
    mouse("mousePressed", from, true);
    mouse("mouseMoved", to, true);
    mouse("mouseReleased", to, false);
}

void Chromium::key(const std::string& type, const std::string& key, const std::string& code,
                   int modifiers) {
    call("Input.dispatchKeyEvent", {{"type", type},
                                    {"key", key},
                                    {"code", code},
                                    {"modifiers", modifiers},
                                    {"text", type == "keyDown" && key.size() == 1 ? key : ""}});
}

void Chromium::tap(const std::string& key, const std::string& code) {
    this->key("keyDown", key, code);
    this->key("keyUp", key, code);
}

} // namespace baton::test
