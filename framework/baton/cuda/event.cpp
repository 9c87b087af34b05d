#include <baton/cuda/event.hpp>

namespace baton::cuda {

Event::Event(const Context& context, EventOptions options)
    : Object(context, std::move(options.label)) {
    unsigned flags = CU_EVENT_DEFAULT;
    if (!options.timing) flags |= CU_EVENT_DISABLE_TIMING;
    if (options.sleep) flags |= CU_EVENT_BLOCKING_SYNC;
    if (options.interprocess) flags |= CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING;
    create("create event", &Driver::EventCreate, flags);
}

Event Event::borrow(const Context& context, CUevent handle, std::string label) {
    return {std::move(label), context, handle};
}

CUipcEventHandle Event::export_handle() const {
    CUipcEventHandle exported{};
    enter()->IpcGetEventHandle(&exported, handle()).check("export event", label());
    return exported;
}

Event Event::open(const Context& context, const CUipcEventHandle& exported, std::string label) {
    Event event{std::move(label), context};
    event.create("open another process's event", &Driver::IpcOpenEventHandle, exported);
    return event;
}

void Event::record(const Stream& stream) {
    stream.context().check_same(context(), "record event", label());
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
