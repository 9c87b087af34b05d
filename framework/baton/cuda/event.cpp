#include <baton/cuda/event.hpp>

namespace baton::cuda {

Event::Event(const Context& context, EventOptions options)
    : Object(context, std::move(options.label)) {
    create("create event", &Driver::EventCreate,
           options.timing ? CU_EVENT_DEFAULT : CU_EVENT_DISABLE_TIMING);
}

void Event::record(const Stream& stream) {
    enter()->EventRecord(handle(), stream.handle()).check("record event", label());
}

bool Event::done() const {
    const Result result = enter()->EventQuery(handle());
    if (result.code != CUDA_ERROR_NOT_READY) result.check("query event", label());
    return result.ok();
}

void Event::synchronize() const {
    enter()->EventSynchronize(handle()).check("wait for event", label());
}

double Event::since(const Event& earlier) const {
    float milliseconds = 0;
    enter()->EventElapsedTime(&milliseconds, earlier.handle(), handle()).check("time", label());
    return 1e3 * milliseconds;
}

} // namespace baton::cuda
