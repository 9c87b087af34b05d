// Clients of a served program on this machine, which can also break the rules.
#pragma once

#include <baton/app/detail/serve/messages.hpp>
#include <baton/core/process.hpp>

#include <atomic>
#include <thread>

namespace baton::test {

struct ServedAddress {
    /// From the first address in `text`. The port is 0 if there is none.
    explicit ServedAddress(std::string_view text);

    std::string url, token;
    int port = 0;
};

/// To a port of 127.0.0.1. Reads give up after a minute.
Pipe connect_to(int port);

/// The whole answer to a request that asks for the connection to be closed.
std::string http_get(int port, const std::string& target, const std::string& headers = {});

class WebSocketClient {
public:
    WebSocketClient(int port, const std::string& target, const std::string& headers = {});
    explicit WebSocketClient(const ServedAddress& address)
        : WebSocketClient(address.port, "/?token=" + address.token) {}

    /// The handshake's.
    int status() const { return status_; }
    void send(std::string_view message, bool binary = false) const;
    /// The next message, or none once it is closed. It acknowledges a picture.
    std::optional<std::string> receive(bool binary);
    /// The next one of this kind.
    std::pair<detail::PictureHeader, std::string> picture(detail::PictureHeader::Kind kind);
    /// Reads until the server closes it, and gives the reason: 1006 if it gave none, and 0 if
    /// pictures keep coming.
    int close_code();

private:
    Pipe socket_;
    int status_ = 0, close_code_ = 0;
};

/// Passes /lab/proxy/ on to a port as /, under another Host, as Jupyter's proxy can.
class PrefixProxy {
public:
    explicit PrefixProxy(int target_port);
    PrefixProxy(const PrefixProxy&) = delete;
    PrefixProxy& operator=(const PrefixProxy&) = delete;
    ~PrefixProxy();

    std::string url() const;
    /// While false, it drops every connection.
    std::atomic<bool> is_up = true;
    /// While true, it passes nothing on.
    std::atomic<bool> is_frozen = false;

private:
    void run(int target_port) const;

    Pipe listener_;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace baton::test
