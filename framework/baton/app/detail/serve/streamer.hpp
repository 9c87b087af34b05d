// Sends each browser the latest frame whenever it can take one, from a thread of its own.
#pragma once

#include <baton/app/detail/serve/frame_copy.hpp>
#include <baton/app/detail/serve/messages.hpp>
#include <baton/app/detail/serve/web_server.hpp>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace baton::detail {

class Streamer {
public:
    /// The server must outlive it. It takes no two frames within `spacing_us`.
    Streamer(WebServer& server, FrameCopies copies, double spacing_us);
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    ~Streamer();

    void add(SocketId id);
    void remove(SocketId id);
    /// Takes `watch`, `ack` and `mark`. False if it breaks the protocol.
    [[nodiscard]] bool handle(SocketId id, const BrowserMessage& message);
    /// Sends it the next frame whole, as a file to save.
    void send_screenshot(SocketId id);

    /// Throws if encoding has failed.
    void check() const;
    bool is_watched() const;
    /// Whether a browser is watching, and both it and the encoder are keeping up.
    bool wants_frames() const;
    /// On GL's thread. It replaces any frame that still waits.
    void submit(const gl::Framebuffer& picture, const FrameInfo& info);

private:
    struct Client {
        FlowControl flow;
        bool watches = true;
        Uint64 version = 0; ///< Of the picture that it has.
        int exact_rows = 0; ///< Of that picture, sent again without loss.
        Uint32 mark = 0;
        double mark_us = 0, screenshot_us = HUGE_VAL;
    };

    void run();
    void take_frame(JpegLevel wanted, std::unique_lock<std::mutex>& lock);
    /// False if it needs nothing.
    bool send_next(SocketId id, std::unique_lock<std::mutex>& lock);
    void send(SocketId id, PictureHeader header, std::string_view image);

    WebServer& server_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::map<SocketId, Client> clients_;
    std::unique_ptr<FrameCopy> filling_, waiting_, shown_, spare_;
    bool has_waiting_ = false, is_taking_ = false, stopping_ = false;
    std::exception_ptr failure_;

    // The thread's own.
    Uint64 version_ = 0;
    const double spacing_us_;
    double taken_us_ = 0, changed_us_ = 0, latest_began_us_ = 0;
    std::map<JpegLevel, std::string> jpegs_; ///< Of this version.
    std::thread thread_;
};

} // namespace baton::detail
