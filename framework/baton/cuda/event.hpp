#pragma once

#include <baton/cuda/stream.hpp>

namespace baton::cuda {

struct EventOptions {
    std::string label = "event";
    bool timing = true;        ///< Without it an event is cheaper, and `since` fails.
    bool sleep = false;        ///< `synchronize` lets its thread sleep instead of spinning.
    bool interprocess = false; ///< Another process can open it. It has no timing then.
};

/// A point in a stream. Wraps cuEventCreate, cuEventDestroy, cuEventRecord, cuEventQuery,
/// cuEventSynchronize, cuEventElapsedTime, cuIpcGetEventHandle and cuIpcOpenEventHandle.
class Event : public Object<CUevent, &Driver::EventDestroy> {
public:
    explicit Event(const Context& context, EventOptions options = {});

    static Event borrow(const Context& context, CUevent handle, std::string label = "event");

    /// Plain bytes, which another process gives to `open`.
    CUipcEventHandle export_handle() const;
    static Event open(const Context& context, const CUipcEventHandle& exported,
                      std::string label = "event");

    /// The stream must be of the same context.
    void record(const Stream& stream);
    /// Whether the stream has passed it. Never waits.
    bool done() const;
    void synchronize() const;
    /// Microseconds from `earlier` to this. Both must be done.
    double since(const Event& earlier) const;

private:
    Event(std::string label, const Context& context) : Object(context, std::move(label)) {}
    Event(std::string label, const Context& context, CUevent borrowed)
        : Object(context, std::move(label), borrowed) {}
};

} // namespace baton::cuda
