#include <baton/app/detail/serve/web_server.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>
#include <libwebsockets.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace baton::detail {
namespace {

constexpr int max_connections = 128, max_header_bytes = 16384;
constexpr Index max_message_bytes = 65536, max_unsent_messages = 64;

constexpr std::array<std::pair<const char*, std::string_view>, 4> page_headers{
    {{"cache-control:", "no-store"},
     {"referrer-policy:", "no-referrer"}, // The address holds the token.
     {"x-content-type-options:", "nosniff"},
     {"content-security-policy:",
      "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
      "connect-src 'self' ws: wss:"}}};

/// The library writes its own framing into the bytes before a message.
std::string padded(std::string_view bytes) {
    return std::string(LWS_PRE, 0).append(bytes);
}

bool write_padded(lws* connection, std::string& bytes, lws_write_protocol kind) {
    return lws_write(connection, reinterpret_cast<Uint8*>(bytes.data()) + LWS_PRE,
                     bytes.size() - LWS_PRE, kind) >= 0;
}

WebRequest read_request(lws* connection, bool opens_socket) {
    std::array<char, 2048> text{};
    const auto copied = [&](int length) { return std::string(text.data(), std::max(length, 0)); };
    const auto known = [&](lws_token_indexes name) {
        return copied(lws_hdr_copy(connection, text.data(), text.size(), name));
    };
    const auto custom = [&](std::string_view name) {
        return copied(lws_hdr_custom_copy(connection, text.data(), text.size(), name.data(),
                                          int(name.size())));
    };
    WebRequest request{opens_socket, known(WSI_TOKEN_GET_URI)};
    if (const char* token = lws_get_urlarg_by_name(connection, "token=", text.data(), text.size()))
        request.token = token;
    request.origin = known(WSI_TOKEN_ORIGIN);
    // One that is too long to read must not pass for a request from no page.
    if (request.origin.empty() && lws_hdr_total_length(connection, WSI_TOKEN_ORIGIN) > 0)
        request.origin = "null";
    request.host = known(WSI_TOKEN_HOST);
    request.forwarded_host = custom("x-forwarded-host:");
    request.claimed_origin = custom("x-baton-origin:");
    return request;
}

class LwsServer final : public WebServer {
public:
    LwsServer(const ServeOptions& options, std::string_view page) : page_(page) {
        lws_set_log_level(0, nullptr);
        const std::string host = options.host == "localhost" ? "127.0.0.1" : options.host;
        lws_context_creation_info info{};
        info.port = options.port;
        info.iface = host == "0.0.0.0" || host == "::" ? nullptr : host.c_str();
        info.protocols = protocols_.data();
        info.user = this;
        info.gid = info.uid = -1;
        info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8 |
                       LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
        if (host.find(':') == std::string::npos) info.options |= LWS_SERVER_OPTION_DISABLE_IPV6;
        info.fd_limit_per_thread = max_connections + 4;
        info.max_http_header_pool = max_connections;
        info.max_http_header_data = max_header_bytes;
        info.timeout_secs = info.timeout_secs_ah_idle = 5;
        info.retry_and_idle_policy = &idle_policy_;

        context_.reset(lws_create_context(&info));
        errno = 0;
        lws_vhost* const listener = context_ ? lws_create_vhost(context_.get(), &info) : nullptr;
        if (!listener) throw listen_failure(options, errno);
        port_ = lws_get_vhost_listen_port(listener);
    }
    ~LwsServer() override { LwsServer::stop(); }

    int port() const override { return port_; }

    void start(WebHandlers handlers) override {
        handlers_ = std::move(handlers);
        thread_ = std::thread{[this] {
            while (!stopping_ && lws_service(context_.get(), 0) >= 0) {
            }
        }};
    }

    void stop() override {
        for (int waits = 0; waits < 20 && has_unsent(); ++waits)
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        {
            const std::scoped_lock lock{mutex_};
            if (stopping_.exchange(true)) return;
            lws_cancel_service(context_.get());
        }
        if (thread_.joinable()) thread_.join();
        context_.reset();
    }

    void send(SocketId id, std::string_view bytes, bool binary) override {
        Message message{padded(bytes), binary};
        const std::scoped_lock lock{mutex_};
        const auto socket = sockets_.find(id);
        if (stopping_ || socket == sockets_.end()) return;
        if (socket->second.unsent.size() <= max_unsent_messages)
            socket->second.unsent.push_back(std::move(message));
        lws_cancel_service(context_.get()); // Wakes the thread.
    }

private:
    struct Message {
        std::string bytes;
        bool binary;
    };
    struct Socket {
        lws* connection;
        std::string received{};
        std::deque<Message> unsent{};
    };

    static Error listen_failure(const ServeOptions& options, int code) {
        return {Errc::bad_usage, "serve on", fmt::format("{}:{}", options.host, options.port),
                code == EADDRINUSE ? "the port is in use; name another, or 0 for any free one"
                : code == EACCES   ? "that port needs root; name one from 1024 up"
                                   : "that is not an IP address of this machine"};
    }

    static int callback(lws* connection, lws_callback_reasons reason, void* own, void* data,
                        std::size_t size) noexcept try {
        auto& server = *static_cast<LwsServer*>(lws_context_user(lws_get_context(connection)));
        auto* const id = static_cast<SocketId*>(own);
        switch (reason) {
        case LWS_CALLBACK_HTTP: return server.answer(connection, false);
        case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return server.answer(connection, true);
        case LWS_CALLBACK_ESTABLISHED: server.open(connection, *id); return 0;
        case LWS_CALLBACK_CLOSED: server.close(*id); return 0;
        case LWS_CALLBACK_RECEIVE: return server.receive(*id, {static_cast<char*>(data), size});
        case LWS_CALLBACK_SERVER_WRITEABLE: return server.write_next(*id);
        case LWS_CALLBACK_EVENT_WAIT_CANCELLED: server.ask_to_write(); return 0;
        default: return 0;
        }
    } catch (const std::exception&) {
        return -1; // Closes that connection.
    }

    int answer(lws* connection, bool upgrades) {
        std::array<char, 16> protocol{};
        lws_hdr_copy(connection, protocol.data(), protocol.size(), WSI_TOKEN_UPGRADE);
        // Any other upgrade, such as to HTTP/2, is answered as a plain request.
        const bool opens_socket = upgrades && lower_case(protocol.data()) == "websocket";
        const int status = handlers_.request(read_request(connection, opens_socket));
        if (status == 101) return 0;

        const std::string_view body = status == 200 ? page_ : "";
        std::string head = padded(std::string(1024, 0)), rest = padded(body);
        Uint8 *const start = reinterpret_cast<Uint8*>(head.data()) + LWS_PRE,
                     *const end = start + 1024, *next = start;
        int failed = lws_add_http_common_headers(
            connection, unsigned(status), "text/html; charset=utf-8", body.size(), &next, end);
        for (const auto& [name, value] : page_headers)
            failed |= lws_add_http_header_by_name(connection, reinterpret_cast<const Uint8*>(name),
                                                  reinterpret_cast<const Uint8*>(value.data()),
                                                  int(value.size()), &next, end);
        // Before an upgrade the library says HTTP/1.0, which some WebSocket clients cannot read.
        if (upgrades) std::ranges::copy(std::string_view{"HTTP/1.1"}, start);
        if (failed || lws_finalize_write_http_header(connection, start, &next, end) ||
            body.empty() || !write_padded(connection, rest, LWS_WRITE_HTTP_FINAL) || upgrades)
            return -1;
        return lws_http_transaction_completed(connection) ? -1 : 0;
    }

    void open(lws* connection, SocketId& id) {
        id = ++last_id_;
        {
            const std::scoped_lock lock{mutex_};
            sockets_.emplace(id, Socket{connection});
        }
        handlers_.open(id);
    }

    void close(SocketId id) {
        {
            const std::scoped_lock lock{mutex_};
            if (sockets_.erase(id) == 0) return;
        }
        handlers_.close(id);
    }

    // Only this thread changes the map, so it may read that without the lock.
    int receive(SocketId id, std::string_view part) {
        auto& [connection, received, unsent] = sockets_.at(id);
        const auto drop = [to = connection](lws_close_status reason) {
            lws_close_reason(to, reason, nullptr, 0);
            return -1;
        };
        if (received.size() + part.size() + lws_remaining_packet_payload(connection) >
            max_message_bytes)
            return drop(LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
        received += part;
        if (!lws_is_final_fragment(connection)) return 0;
        if (!handlers_.message(id, received, lws_frame_is_binary(connection) != 0))
            return drop(LWS_CLOSE_STATUS_POLICY_VIOLATION);
        received.clear();
        return 0;
    }

    bool has_unsent() {
        const std::scoped_lock lock{mutex_};
        return std::ranges::any_of(
            sockets_, [](const auto& socket) { return !socket.second.unsent.empty(); });
    }

    void ask_to_write() {
        const std::scoped_lock lock{mutex_};
        for (const auto& [id, socket] : sockets_)
            if (socket.unsent.size() > max_unsent_messages)
                lws_set_timeout(socket.connection, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
            else if (!socket.unsent.empty())
                lws_callback_on_writable(socket.connection);
    }

    int write_next(SocketId id) {
        Socket& socket = sockets_.at(id);
        std::unique_lock lock{mutex_};
        if (socket.unsent.empty()) return 0;
        auto [bytes, binary] = std::move(socket.unsent.front());
        socket.unsent.pop_front();
        if (!socket.unsent.empty()) lws_callback_on_writable(socket.connection);
        lock.unlock();
        return write_padded(socket.connection, bytes, binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT)
                   ? 0
                   : -1;
    }

    // The packet size lets a whole picture go to the system in one call.
    const std::array<lws_protocols, 2> protocols_{
        {{"baton", callback, sizeof(SocketId), max_message_bytes, 0, nullptr, Index{1} << 24}}};
    const lws_retry_bo_t idle_policy_{.secs_since_valid_ping = 10, .secs_since_valid_hangup = 40};
    std::string_view page_;
    WebHandlers handlers_;
    int port_ = 0;
    SocketId last_id_ = 0;
    std::mutex mutex_;
    std::map<SocketId, Socket> sockets_;
    std::atomic<bool> stopping_ = false;
    std::unique_ptr<lws_context, void (*)(lws_context*)> context_{nullptr, lws_context_destroy};
    std::thread thread_;
};

} // namespace

std::unique_ptr<WebServer> make_web_server(const ServeOptions& options, std::string_view page) {
    return std::make_unique<LwsServer>(options, page);
}

} // namespace baton::detail
