#include <baton/app/detail/serve/remote_window.hpp>

#include <baton/core/error.hpp>
#include <baton/core/system.hpp>

#include <baton_page.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <utility>

namespace baton::detail {
namespace {

constexpr double served_frame_us = 1e6 / 60;

std::unique_ptr<WebServer> listening_on(const ServeOptions& options) {
    if (options.port < 0 || options.port > 65535 || options.host.empty())
        throw Error{Errc::bad_usage, "serve on", fmt::format("{}:{}", options.host, options.port),
                    "give an IP address, and a port from 0 to 65535"};
    return make_web_server(options, page::page_html.text());
}

/// As it is written in a URL.
std::string reachable_name(const std::string& host) {
    if (host == "0.0.0.0" || host == "::") return host_name();
    return host.find(':') == std::string::npos ? host : '[' + host + ']';
}

} // namespace

RemoteWindow::RemoteWindow(const ServeOptions& options, const WindowOptions& window,
                           const Interop& interop, Queue& queue, Pacing pacing)
    : server_(listening_on(options)), screen_{window.size.value_or(IVec2{1280, 720})},
      audience_(*server_, screen_),
      streamer_(*server_, make_frame_copies(interop, queue, window.notify),
                pacing == Pacing::own ? 0 : served_frame_us),
      pacing_(pacing) {
    audience_.set_title(window.title);
    const std::string name = reachable_name(options.host);
    const int port = server_->port();
    address_ = fmt::format("http://{}:{}/?token={}", name, port, access_.token());
    if (options.announce) {
        window.notify("serving at " + address_);
        const std::string user = user_name();
        window.notify(fmt::format("from another machine, first run: ssh -L {0}:{1}:{0} {2}{3}",
                                  port, name, user.empty() ? "" : user + '@', host_name()));
    }
    if (!name.starts_with("127.") && name != "localhost" && name != "[::1]")
        window.notify("there is no encryption: anyone on the network's path can read the address, "
                      "and then act as you. An SSH tunnel to 127.0.0.1 avoids that");

    // Last, since nothing may throw once its thread is running.
    server_->start({.request =
                        [this](const WebRequest& request) {
                            const int status = access_.status_for(request);
                            return status != 200 && status < 300 && audience_.is_full() ? 503
                                                                                        : status;
                        },
                    .open = [this](SocketId id) { audience_.add(id), streamer_.add(id); },
                    .close = [this](SocketId id) { streamer_.remove(id), audience_.remove(id); },
                    .message = std::bind_front(&RemoteWindow::handle, this)});
}

RemoteWindow::~RemoteWindow() {
    audience_.announce_end();
    server_->stop();
}

bool RemoteWindow::handle(SocketId id, std::string_view bytes, bool binary) {
    using enum BrowserMessage::Kind;
    if (binary) return audience_.add_to_file(id, bytes);
    std::optional<BrowserMessage> message = parse_browser_message(bytes);
    if (!message) return false;
    // Each of these answers one of ours, so they need no limit on their rate.
    if (message->kind == ack) return streamer_.handle(id, *message);
    if ((message->kind == watch || message->kind == mark) && !streamer_.handle(id, *message))
        return false;
    return audience_.handle(id, std::move(*message));
}

Input RemoteWindow::poll() {
    const double now = now_us();
    auto [input, screen, backlog_us] = audience_.poll();
    screen_ = screen;
    frame_.interval_us = now - std::exchange(frame_.began_us, now);
    frame_.input_us = std::min(now, backlog_us);
    return std::move(input);
}

void RemoteWindow::show(const gl::Framebuffer& picture) {
    ++frame_.number;
    if (std::exchange(shown_size_, picture.size()) != picture.size()) ++frame_.resizes;
    streamer_.check();
    // Any of a program's own frames may be its last for a long time, so each of those is kept.
    if (pacing_ == Pacing::programs || streamer_.wants_frames()) streamer_.submit(picture, frame_);
    if (pacing_ == Pacing::own) wait_for_next_frame();
}

void RemoteWindow::wait_for_next_frame() {
    const auto sleep_for = [](double us) {
        std::this_thread::sleep_for(std::chrono::duration<double, std::micro>{us});
    };
    if (!streamer_.is_watched()) {
        // Rest for four times as long as the frame took, until a browser comes.
        glFinish();
        const double now = now_us(), end = now + std::min(4 * (now - frame_.began_us), 2e6);
        while (now_us() < end && !streamer_.is_watched() && !interrupted())
            sleep_for(std::min(end - now_us(), 20e3));
    }
    if (!vsync_) return;
    glFlush();
    tick_us_ = std::max(tick_us_ + served_frame_us, now_us());
    sleep_for(tick_us_ - now_us());
}

bool RemoteWindow::confirm_quit() {
    const double now = now_us();
    if (now - std::exchange(escape_us_, now) < 3e6) return true;
    show_notice("Press Esc again to end the program");
    return false;
}

} // namespace baton::detail
