// The browsers that are connected: which of them steers, what it sends, and what all are told.
#pragma once

#include <baton/app/detail/serve/remote_input.hpp>
#include <baton/app/detail/serve/web_server.hpp>
#include <baton/core/process.hpp>

#include <cmath>
#include <map>
#include <mutex>

namespace baton::detail {

/// Any thread may call it.
class Audience {
public:
    struct Screen {
        IVec2 size;
        float scale = 1;
    };

    /// The server must outlive it. `first` serves until a browser gives its own.
    Audience(WebServer& server, Screen first) : server_(server), screen_(first) {}

    bool is_full() const;
    void add(SocketId id);
    void remove(SocketId id);
    /// These give false if the browser has broken a limit or the protocol.
    [[nodiscard]] bool handle(SocketId id, BrowserMessage message);
    [[nodiscard]] bool add_to_file(SocketId id, std::string_view bytes);

    /// For one frame, from the browser that steers.
    struct Poll {
        Input input;
        Screen screen;
        double backlog_us; ///< As `RemoteInput` gives it.
    };
    Poll poll();
    /// Deletes a dropped file that the program could not open.
    void discard(const Path& file);
    /// 0 if there is none.
    SocketId steering() const;

    void set_title(const std::string& title);
    void set_capture(bool wanted);
    void show_notice(std::string_view text);
    void toggle_fullscreen();
    void announce_end();

private:
    struct Upload {
        explicit Upload(const Path& name) : path(folder->path() / name), file(path) {}

        std::unique_ptr<TemporaryFolder> folder = std::make_unique<TemporaryFolder>();
        Path path;
        OutputFile file;
    };
    struct Browser {
        std::optional<Screen> screen;
        bool is_hidden = false;
        double allowance = HUGE_VAL, allowance_us = 0; ///< The messages that it may still send.
        Index bytes_to_come = 0;
        std::unique_ptr<Upload> upload; ///< Null while a refused file's bytes are thrown away.
    };

    static bool spend_allowance(Browser& browser);
    void steer(SocketId id);
    void send_status();
    void start_file(SocketId id, const BrowserMessage& message);
    void write_to_file(SocketId id, std::string_view bytes);
    void send_notice(SocketId id, std::string_view text);

    WebServer& server_;
    mutable std::mutex mutex_;
    std::map<SocketId, Browser> browsers_;
    SocketId steering_ = 0;
    Screen screen_;
    RemoteInput input_;
    std::string title_;
    bool captures_ = false;
    /// The latest few, as a sample reads its file again at each reset.
    std::deque<std::unique_ptr<TemporaryFolder>> dropped_;
};

} // namespace baton::detail
