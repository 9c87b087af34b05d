#pragma once

#include <baton/cuda/stream.hpp>

namespace baton::cuda {

struct EventOptions {
    std::string label = "event";
    bool timing = true; ///< Without it an event is cheaper, and `since` fails.
};

/// A point in a stream. Wraps cuEventCreate, cuEventDestroy, cuEventRecord, cuEventQuery,
/// cuEventSynchronize and cuEventElapsedTime.
class Event : public Object<CUevent, &Driver::EventDestroy> {
public:
    explicit Event(const Context& context, EventOptions options = {});

    void record(const Stream& stream);
    /// Whether the stream has passed it. Never waits.
    bool done() const;
    void synchronize() const;
    /// Microseconds from `earlier` to this. Both must be done.
    double since(const Event& earlier) const;
};

} // namespace baton::cuda
