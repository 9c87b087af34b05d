// HTTP and WebSocket, on a thread of their own.
#pragma once

#include <baton/app/window.hpp>

#include <memory>

namespace baton::detail {

using SocketId = Uint64;

/// What is missing from a request is empty.
struct WebRequest {
    bool opens_socket = false;
    std::string path{}; ///< Only of a GET.
    std::string token{}, origin{}, host{}, forwarded_host{};
    std::string claimed_origin{}; ///< The header X-Baton-Origin.
};

/// Called on the server's thread.
struct WebHandlers {
    /// Gives the status. 101 accepts a socket, 200 sends the page, and all others have no body.
    std::function<int(const WebRequest&)> request;
    std::function<void(SocketId)> open, close;
    /// False drops the client.
    std::function<bool(SocketId, std::string_view bytes, bool binary)> message;
};

class WebServer {
public:
    virtual ~WebServer() = default;

    virtual int port() const = 0;
    virtual void start(WebHandlers handlers) = 0;
    /// Closes all sockets, after a moment for what is unsent. No handler is called once it has
    /// returned.
    virtual void stop() = 0;
    /// From any thread. It never waits: a client with too much unsent is dropped.
    virtual void send(SocketId socket, std::string_view bytes, bool binary) = 0;
};

/// Listens, but answers nothing until it is started. Throws `bad_usage` if it cannot listen there,
/// or `unavailable` in a build without libwebsockets.
std::unique_ptr<WebServer> make_web_server(const ServeOptions& options, std::string_view page);

} // namespace baton::detail
