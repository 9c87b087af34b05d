// The state of a mapping, from its map to its unmap.
#pragma once

#include <baton/interop/detail/resource.hpp>
#include <baton/interop/mapping.hpp>

#include <atomic>

namespace baton::detail {

class OpenMapping {
public:
    /// Checks all the requests before it touches any, so that a refusal changes nothing.
    OpenMapping(Queue& queue, std::vector<Request> requests, DefaultStream default_stream);
    OpenMapping(const OpenMapping&) = delete;
    OpenMapping& operator=(const OpenMapping&) = delete;

    /// Does nothing a second time.
    void close();
    void close_quietly() noexcept;

    const gl::Context& context() const { return state_->context; }
    Linear<void> linear(Index index) const;
    Pixels<void> pixels(Index index, gl::Part part) const;

private:
    struct Entry {
        std::shared_ptr<Resource> resource; ///< Null after `close`.
        std::string label;
    };

    void add(Request request);
    void set_mapping(OpenMapping* mapping);
    const Entry& open_entry(Index index) const;

    std::shared_ptr<InteropState> state_;
    /// Shares the caller's stream, so that the caller's queue may be moved or destroyed first.
    Queue queue_;
    std::shared_ptr<void> per_thread_stream_; ///< Keeps it joined to the queue until `close`.
    std::vector<Entry> entries_;
    std::vector<Transfer> transfers_;
    std::atomic<bool> is_open_ = false;
};

} // namespace baton::detail
