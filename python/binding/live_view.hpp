// The viewer of `baton.show`, which draws copies of arrays on a thread of its own.
#pragma once

#include "draw.hpp"
#include "reader.hpp"

#include <baton/app/viewer.hpp>

#include <condition_variable>
#include <future>
#include <list>
#include <thread>

namespace baton::python {

/// For one calling thread at a time.
class LiveView {
public:
    /// Returns once the viewer is open.
    LiveView(const std::string& device, const ViewerOptions& options);
    LiveView(const LiveView&) = delete;
    LiveView& operator=(const LiveView&) = delete;
    ~LiveView();

    const std::string& address() const { return address_; }
    Index stream_for(int gpu) { return reader_.stream_for(gpu); }
    /// False once the user has closed it.
    bool is_open();
    /// Throws the error of any draw that has failed since the last call.
    void check();

    struct Receipt {
        std::shared_ptr<Marker> marker; ///< To wait for before going on. It may be null.
        bool is_new; ///< Whether it might fail where the last of its name did not.
    };
    /// Copies the arrays, as any call may be the last. Its draw replaces that of the same name.
    Receipt submit(const std::string& name, const Draw& draw);
    void clear();

    /// When these are passed, all that has been submitted can be drawn. Some may be null.
    std::vector<std::shared_ptr<Marker>> pending_copies();
    /// Draws a frame, whether or not anyone watches, and then calls `task` on the drawing thread.
    std::future<void> after_next_frame(std::function<void(Viewer&)> task);

private:
    struct Snapshot {
        Draw draw;
        std::deque<Storage> storage;
        Reader::Copying copying;
    };
    /// A snapshot moves from `latest`, which each call overwrites, to `next` and then to `shown`.
    /// `next` is left alone, so that its copy ends however far ahead of the GPU the caller runs.
    struct View {
        std::string name, outline;
        std::shared_ptr<Snapshot> latest, next, shown;
        std::vector<std::shared_ptr<Snapshot>> spares;
        std::array<std::shared_ptr<Marker>, 2> copies; ///< Of its last two calls.

        /// Null if a new one is needed.
        std::shared_ptr<Snapshot> take_writable();
    };
    using Task = std::packaged_task<void(Viewer&)>;

    void run(Viewer& viewer, Reader& reader);
    /// Moves each finished copy to `shown`. False if there was none.
    bool advance();
    void draw_frame(Viewer& viewer, Reader& reader);

    Reader reader_;
    std::string address_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::list<View> views_;
    std::vector<Task> tasks_;
    std::exception_ptr failure_;
    bool is_open_ = true;
    int clears_ = 0; ///< Views after a clear get new cameras.
    std::thread thread_;
};

} // namespace baton::python
