#pragma once

#include <baton/cuda/object.hpp>

namespace baton::cuda {

class Event;

/// Work that runs in order. Wraps cuStreamCreateWithPriority, cuStreamDestroy, cuStreamSynchronize,
/// cuStreamQuery, cuStreamWaitEvent, cuStreamGetPriority, cuStreamGetCtx, cuStreamGetCaptureInfo
/// and cuLaunchHostFunc, with cuUserObjectCreate, cuUserObjectRelease and cuGraphRetainUserObject.
class Stream : public Object<CUstream, &Driver::StreamDestroy> {
public:
    /// A stream with no implicit order against stream 0. `priority` runs from 0 down to the
    /// context's `top_priority()`, and is clamped to that.
    explicit Stream(const Context& context, std::string label = "stream", int priority = 0);
    /// A stream like `cudaStreamCreate`'s: its work and that of stream 0 run in the order of their
    /// calls. While it is being captured, no thread may use stream 0.
    static Stream blocking(const Context& context, std::string label = "stream");

    /// Takes a `cudaStream_t` too, and `CU_STREAM_LEGACY` or `CU_STREAM_PER_THREAD`. Throws
    /// `wrong_device` if it is another context's.
    static Stream borrow(const Context& context, CUstream handle, std::string label = "stream");

    void synchronize() const;
    /// Whether all its work has finished. Never waits.
    bool done() const;
    int priority() const;
    /// Whether its work is going into a graph, in which case it cannot be waited for.
    bool capturing() const { return captured_graph() != nullptr; }

    /// Holds back later work until the event's last record is passed, in whichever context.
    void wait(const Event& event) const;

    /// Runs `function` on a thread of the driver's, between earlier and later work; in a graph, at
    /// each launch. It must not throw, use CUDA or own a CUDA object. After a fault it is skipped.
    void call(std::function<void()> function) const;

private:
    Stream(const Context& context, std::string label, CUstream borrowed)
        : Object(context, std::move(label), borrowed) {}
    Stream(const Context& context, std::string label, int priority, CUstream_flags flags);

    CUgraph captured_graph() const;
};

} // namespace baton::cuda
