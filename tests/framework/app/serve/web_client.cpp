#include "web_client.hpp"

#include <support/files.hpp>

#include <fmt/core.h>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <cstring>
#include <list>

namespace baton::test {
namespace {

sockaddr_in loopback(int port) {
    return {AF_INET, htons(Uint16(port)), {htonl(INADDR_LOOPBACK)}};
}

int new_socket() {
    const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (descriptor < 0) throw std::runtime_error{"cannot make a socket"};
    return descriptor;
}

bool write_text(const Pipe& socket, std::string_view text) {
    return socket.write(std::as_bytes(std::span{text}));
}

/// Empty at the end.
std::string read_some(const Pipe& socket) {
    std::string bytes(65536, 0);
    bytes.resize(
        Index(std::max<ssize_t>(recv(socket.descriptor(), bytes.data(), bytes.size(), 0), 0)));
    return bytes;
}

std::optional<std::string> read_exactly(const Pipe& socket, Index count) {
    std::string bytes(count, 0);
    if (!socket.read(std::as_writable_bytes(std::span{bytes}))) return {};
    return bytes;
}

Index big_endian(std::string_view bytes) {
    Index number = 0;
    for (const char byte : bytes) number = number << 8 | Uint8(byte);
    return number;
}

} // namespace

ServedAddress::ServedAddress(std::string_view text) {
    const std::vector<std::string> found = pieces(std::string{text} + '\n', "http://", "\n");
    if (found.empty()) return;
    url = "http://" + found[0];
    token = url.substr(url.find('=') + 1);
    port = std::stoi(url.substr(url.rfind(':') + 1));
}

Pipe connect_to(int port) {
    Pipe socket{new_socket()};
    const timeval patience{60, 0};
    const int on = 1;
    setsockopt(socket.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    const sockaddr_in address = loopback(port);
    EXPECT_EQ(
        connect(socket.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
        0);
    return socket;
}

std::string http_get(int port, const std::string& target, const std::string& headers) {
    const Pipe socket = connect_to(port);
    write_text(socket, fmt::format("GET {} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n{}\r\n",
                                   target, headers));
    std::string answer;
    for (std::string part; !(part = read_some(socket)).empty();) answer += part;
    return answer;
}

WebSocketClient::WebSocketClient(int port, const std::string& target, const std::string& headers)
    : socket_(connect_to(port)) {
    write_text(socket_, fmt::format("GET {} HTTP/1.1\r\nHost: tunnel:9\r\nUpgrade: websocket\r\n"
                                    "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n{}\r\n",
                                    target, headers));
    for (std::optional<std::string> line; (line = socket_.read_line()) && line != "\r";)
        if (status_ == 0) status_ = std::stoi(line->substr(9));
}

void WebSocketClient::send(std::string_view message, bool binary) const {
    std::string frame{char(binary ? 0x82 : 0x81)};
    const int length_bytes = message.size() < 126 ? 0 : message.size() < 65536 ? 2 : 8;
    frame += char(0x80 | (length_bytes == 0 ? message.size() : length_bytes == 2 ? 126 : 127));
    for (int byte = length_bytes; byte-- > 0;) frame += char(message.size() >> 8 * byte);
    write_text(socket_, frame.append(4, 0).append(message)); // A mask of zeros changes nothing.
}

std::optional<std::string> WebSocketClient::receive(bool binary) {
    while (const auto head = read_exactly(socket_, 2)) {
        const int opcode = (*head)[0] & 15;
        Index length = Uint8((*head)[1]);
        if (length >= 126)
            length = big_endian(read_exactly(socket_, length == 126 ? 2 : 8).value_or(""));
        std::optional<std::string> message = read_exactly(socket_, length);
        if (!message) break;
        if (opcode == 8) {
            close_code_ = int(big_endian(message->substr(0, 2)));
            break;
        }
        if (opcode == 9)
            write_text(socket_,
                       std::string{char(0x8a), char(0x80 | length), 0, 0, 0, 0} + *message);
        if (opcode == 2)
            send(fmt::format("ack {}",
                             big_endian(std::string{message->rend() - 4, message->rend()})));
        if (opcode == (binary ? 2 : 1)) return message;
    }
    return {};
}

std::pair<detail::PictureHeader, std::string>
WebSocketClient::picture(detail::PictureHeader::Kind kind) {
    for (detail::PictureHeader header{};;) {
        const std::string message = receive(true).value();
        std::memcpy(static_cast<void*>(&header), message.data(), sizeof header);
        if (header.kind == kind) return {header, message.substr(sizeof header)};
    }
}

int WebSocketClient::close_code() {
    for (int pictures = 0; pictures < 300; ++pictures)
        if (!receive(true)) return close_code_ == 0 ? 1006 : close_code_;
    return 0;
}

PrefixProxy::PrefixProxy(int target_port) : listener_(new_socket()) {
    const sockaddr_in address = loopback(0);
    EXPECT_EQ(
        bind(listener_.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
        0);
    listen(listener_.descriptor(), 16);
    thread_ = std::thread{&PrefixProxy::run, this, target_port};
}

PrefixProxy::~PrefixProxy() {
    stopping_ = true;
    thread_.join();
}

std::string PrefixProxy::url() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(listener_.descriptor(), reinterpret_cast<sockaddr*>(&address), &size);
    return fmt::format("http://127.0.0.1:{}/lab/proxy/", ntohs(address.sin_port));
}

void PrefixProxy::run(int target_port) const {
    const auto has_input = [](const Pipe& socket) {
        pollfd wanted{socket.descriptor(), POLLIN};
        return poll(&wanted, 1, 0) > 0;
    };
    const auto pass = [&](const Pipe& from, const Pipe& to) {
        if (is_frozen || !has_input(from)) return true;
        std::string bytes = read_some(from);
        if (bytes.starts_with("GET ")) {
            if (!bytes.starts_with("GET /lab/proxy/")) return false;
            bytes.erase(4, 10).insert(bytes.find("Host: ") + 6, "inner.");
        }
        return !bytes.empty() && write_text(to, bytes);
    };
    for (std::list<std::array<Pipe, 2>> pairs; !stopping_;
         std::this_thread::sleep_for(std::chrono::milliseconds{2})) {
        if (has_input(listener_))
            pairs.push_back({Pipe{accept4(listener_.descriptor(), nullptr, nullptr, SOCK_CLOEXEC)},
                             connect_to(target_port)});
        pairs.remove_if([&](const auto& ends) {
            return !is_up || !pass(ends[0], ends[1]) || !pass(ends[1], ends[0]);
        });
    }
}

} // namespace baton::test
