#include <baton/app/detail/serve/audience.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>
#include <baton/timing/json.hpp>

#include <utility>

namespace baton::detail {

bool Audience::is_full() const {
    constexpr Index max_browsers = 16;
    const std::scoped_lock lock{mutex_};
    return browsers_.size() >= max_browsers;
}

void Audience::add(SocketId id) {
    const std::scoped_lock lock{mutex_};
    browsers_[id];
    if (steering_ == 0 || browsers_.at(steering_).is_hidden)
        steer(id);
    else
        send_status();
}

void Audience::remove(SocketId id) {
    const std::scoped_lock lock{mutex_};
    browsers_.erase(id);
    if (id == steering_) steer(browsers_.empty() ? 0 : browsers_.begin()->first);
}

void Audience::steer(SocketId id) {
    if (std::exchange(steering_, id) == id) return;
    input_.reset();
    send_status();
}

bool Audience::spend_allowance(Browser& browser) {
    constexpr double messages_a_second = 1000, burst = 5000;
    const double now = now_us(), seconds = (now - std::exchange(browser.allowance_us, now)) / 1e6;
    browser.allowance = std::min(browser.allowance + seconds * messages_a_second, burst) - 1;
    return browser.allowance >= 0;
}

bool Audience::handle(SocketId id, BrowserMessage message) {
    using enum BrowserMessage::Kind;
    const std::scoped_lock lock{mutex_};
    Browser& browser = browsers_.at(id);
    const auto [x, y, scale] = message.numbers;
    if (message.kind == size) browser.screen = {{int(x), int(y)}, float(scale)};
    if (message.kind == BrowserMessage::Kind::steer) this->steer(id);
    if (message.kind == file) start_file(id, message);
    if (message.kind == watch) browser.is_hidden = x == 0;
    if (message.is_input() && id == steering_) input_.add(std::move(message), now_us());
    return spend_allowance(browser);
}

void Audience::start_file(SocketId id, const BrowserMessage& message) {
    Browser& browser = browsers_.at(id);
    browser.bytes_to_come = Index(message.numbers[0]);
    browser.upload.reset();
    const Path name = Path{message.text}.filename();
    try {
        if (id != steering_ || name.empty() || name == "." || name == "..")
            throw Error{Errc::bad_input, "open", message.text,
                        id == steering_ ? "that is no file's name" : "another browser is steering"};
        browser.upload = std::make_unique<Upload>(name);
    } catch (const Error& error) {
        send_notice(id, error.what());
    }
    write_to_file(id, {});
}

bool Audience::add_to_file(SocketId id, std::string_view bytes) {
    const std::scoped_lock lock{mutex_};
    Browser& browser = browsers_.at(id);
    constexpr Index large_part = 4096; // Those come as fast as the link allows.
    if (bytes.size() > browser.bytes_to_come ||
        (bytes.size() < large_part && !spend_allowance(browser)))
        return false;
    write_to_file(id, bytes);
    return true;
}

void Audience::write_to_file(SocketId id, std::string_view bytes) {
    constexpr Index max_kept = 8;
    Browser& browser = browsers_.at(id);
    browser.bytes_to_come -= bytes.size();
    if (id != steering_ && browser.upload) {
        send_notice(id, "the file was not opened, as another browser took control");
        browser.upload.reset();
    }
    if (!browser.upload) return;
    try {
        browser.upload->file.write(bytes);
        if (browser.bytes_to_come > 0) return;
        browser.upload->file.commit();
        input_.drop(browser.upload->path);
        dropped_.push_back(std::move(browser.upload->folder));
        if (dropped_.size() > max_kept) dropped_.pop_front();
    } catch (const Error& error) {
        send_notice(id, error.what());
    }
    browser.upload.reset();
}

void Audience::discard(const Path& file) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(dropped_,
                  [&](const auto& folder) { return folder->path() == file.parent_path(); });
}

Audience::Poll Audience::poll() {
    const std::scoped_lock lock{mutex_};
    if (steering_ != 0) screen_ = browsers_.at(steering_).screen.value_or(screen_);
    return {input_.take(screen_.size), screen_, input_.backlog_us()};
}

SocketId Audience::steering() const {
    const std::scoped_lock lock{mutex_};
    return steering_;
}

void Audience::set_title(const std::string& title) {
    const std::scoped_lock lock{mutex_};
    title_ = title;
    send_status();
}

void Audience::set_capture(bool wanted) {
    const std::scoped_lock lock{mutex_};
    if (std::exchange(captures_, wanted) != wanted) send_status();
}

void Audience::send_status() {
    for (const auto& [id, browser] : browsers_)
        server_.send(id,
                     Json::object({{"title", title_},
                                   {"steers", id == steering_},
                                   {"captures", captures_},
                                   {"max_file", max_upload_bytes}})
                         .text(),
                     false);
}

void Audience::send_notice(SocketId id, std::string_view text) {
    constexpr Index max_bytes = 2000;
    server_.send(id, Json::object({{"notice", text.substr(0, max_bytes)}}).text(), false);
}

void Audience::show_notice(std::string_view text) {
    const std::scoped_lock lock{mutex_};
    std::string shown{text}; // A dropped file goes by its own name.
    for (const auto& folder : dropped_)
        if (const std::string prefix = (folder->path() / "").string();
            shown.find(prefix) != std::string::npos)
            shown.erase(shown.find(prefix), prefix.size());
    for (const auto& [id, browser] : browsers_) send_notice(id, shown);
}

void Audience::announce_end() {
    const std::scoped_lock lock{mutex_};
    for (const auto& [id, browser] : browsers_)
        server_.send(id, Json::object({{"ended", true}}).text(), false);
}

void Audience::toggle_fullscreen() {
    const std::scoped_lock lock{mutex_};
    server_.send(steering_, Json::object({{"fullscreen", true}}).text(), false);
}

} // namespace baton::detail
