#include "browser.hpp"

#include "benchmark.hpp"

#ifndef BATON_HAS_SERVE

baton::tools::Watched baton::tools::watch_served(int, const std::string&, const SimulatedLink&,
                                                 double) {
    throw Error{Errc::unavailable, "serve", "", "this build has no libwebsockets"};
}

#else

#include <baton/core/system.hpp>

#include <libwebsockets.h>

#include <cstring>
#include <map>

namespace baton::tools {
namespace {

struct ScriptedBrowser {
    void send(double at_us, const std::string& message) {
        outgoing.emplace(at_us + link.round_trip_us / 2, std::string(LWS_PRE, 0) + message);
    }

    /// docs/reference/serve-protocol.md has the header.
    void take_picture(double now) {
        std::array<Uint32, 7> header{};
        std::memcpy(header.data(), incoming.data(), sizeof header);
        const auto [id, kind, width, height, top, mark, frame] = header;
        link_free_us = std::max(link_free_us, now) + 8 * double(incoming.size()) / link.megabits;
        const double arrival = link_free_us + link.round_trip_us / 2;
        send(arrival, "ack " + std::to_string(id));
        if (kind != 0) return;
        watched.arrivals_us.push_back(arrival);
        watched.frames.push_back(frame);
        if (mark != 0) watched.delays_us.push_back(arrival - start_us - mark);
        watched.last_jpeg.assign(incoming, sizeof header);
    }

    int handle(lws* socket, lws_callback_reasons reason, std::string_view bytes) {
        const double now = now_us();
        const auto is_due = [&] {
            return !outgoing.empty() && outgoing.begin()->first <= now + 50;
        };
        switch (reason) {
        case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        case LWS_CALLBACK_CLIENT_CLOSED: is_closed = true; return 0;
        case LWS_CALLBACK_CLIENT_RECEIVE:
            if (!lws_frame_is_binary(socket)) return 0;
            incoming += bytes;
            if (!lws_is_final_fragment(socket)) return 0;
            take_picture(now);
            incoming.clear();
            break;
        case LWS_CALLBACK_CLIENT_ESTABLISHED:
        case LWS_CALLBACK_TIMER:
            lws_set_timer_usecs(socket, 500);
            if (now < next_mark_us) break;
            next_mark_us = now + 137e3; // Out of step with the frames.
            send(now, "mark " + std::to_string(Uint32(now - start_us)));
            break;
        case LWS_CALLBACK_CLIENT_WRITEABLE:
            if (is_due()) {
                std::string message = std::move(outgoing.extract(outgoing.begin()).mapped());
                lws_write(socket, reinterpret_cast<Uint8*>(message.data()) + LWS_PRE,
                          message.size() - LWS_PRE, LWS_WRITE_TEXT);
            }
            break;
        default: return 0;
        }
        if (is_due()) lws_callback_on_writable(socket);
        return 0;
    }

    SimulatedLink link;
    Watched watched{};
    std::string incoming{};
    std::multimap<double, std::string> outgoing{};
    double start_us = now_us(), link_free_us = 0, next_mark_us = 0;
    bool is_closed = false;
};

} // namespace

Watched watch_served(int port, const std::string& path, const SimulatedLink& link, double seconds) {
    ScriptedBrowser browser{link};
    const auto callback = [](lws* socket, lws_callback_reasons reason, void*, void* data,
                             std::size_t size) {
        return static_cast<ScriptedBrowser*>(lws_context_user(lws_get_context(socket)))
            ->handle(socket, reason, {static_cast<char*>(data), data ? size : 0});
    };
    const std::array<lws_protocols, 2> protocols{{{"baton", callback, 0, 1 << 20}}};
    lws_set_log_level(0, nullptr);
    lws_context_creation_info options{};
    options.port = CONTEXT_PORT_NO_LISTEN;
    options.protocols = protocols.data();
    options.http_proxy_address = ""; // Whatever the environment says.
    options.user = &browser;
    const std::unique_ptr<lws_context, void (*)(lws_context*)> context{lws_create_context(&options),
                                                                       lws_context_destroy};

    lws_client_connect_info to{};
    to.context = context.get();
    to.address = to.host = "127.0.0.1";
    to.port = port;
    to.path = path.c_str();
    browser.is_closed = !context || !lws_client_connect_via_info(&to);
    while (!browser.is_closed && now_us() < browser.start_us + 1e6 * seconds)
        lws_service(context.get(), 0);
    if (browser.is_closed || browser.watched.delays_us.empty())
        throw wrong_result("the browser lost its connection, or got no pictures");
    return browser.watched;
}

} // namespace baton::tools

#endif
