#include <baton/cuda/stream.hpp>

#include <baton/cuda/event.hpp>

namespace baton::cuda {
namespace {

using HostFunction = std::function<void()>;

void run(void* function) noexcept {
    (*static_cast<HostFunction*>(function))();
}

void discard(void* function) noexcept {
    delete static_cast<HostFunction*>(function);
}

void run_and_discard(void* function) noexcept {
    run(function);
    discard(function);
}

} // namespace

Stream::Stream(const Context& context, std::string label, int priority)
    : Stream(context, std::move(label), priority, CU_STREAM_NON_BLOCKING) {}

Stream::Stream(const Context& context, std::string label, int priority, CUstream_flags flags)
    : Object(context, std::move(label)) {
    create("create stream", &Driver::StreamCreateWithPriority, flags, priority);
}

Stream Stream::blocking(const Context& context, std::string label) {
    return {context, std::move(label), 0, CU_STREAM_DEFAULT};
}

Stream Stream::borrow(const Context& context, CUstream handle, std::string label) {
    CUcontext its_own = nullptr;
    context.enter()->StreamGetCtx(handle, &its_own).check("borrow stream", label);
    if (its_own != context.handle())
        throw Error{Errc::wrong_device, "borrow stream", label, "it is another CUDA context's"};
    return {context, std::move(label), handle};
}

void Stream::synchronize() const {
    enter()->StreamSynchronize(handle()).check("wait for stream", label());
}

bool Stream::done() const {
    const Result result = enter()->StreamQuery(handle());
    if (result.code != CUDA_ERROR_NOT_READY) result.check("query stream", label());
    return result.ok();
}

int Stream::priority() const {
    int value = 0;
    enter()->StreamGetPriority(handle(), &value).check("query stream", label());
    return value;
}

void Stream::wait(const Event& event) const {
    enter()->StreamWaitEvent(handle(), event.handle(), 0).check("wait for event", event.label());
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the driver frees it through `discard`
void Stream::call(std::function<void()> function) const {
    constexpr std::string_view action = "queue a host function in stream";
    if (!function) throw Error{Errc::bad_argument, action, label(), "the function is empty"};
    const Context::Scope driver{context()};
    auto owned = std::make_unique<HostFunction>(std::move(function));
    CUgraph graph = captured_graph();
    if (!graph) {
        driver->LaunchHostFunc(handle(), run_and_discard, owned.get()).check(action, label());
        std::ignore = owned.release();
        return;
    }
    // A graph runs it any number of times, so the graph and its instances own it.
    CUuserObject object = nullptr;
    driver->UserObjectCreate(&object, owned.get(), discard, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC)
        .check(action, label());
    HostFunction* shared = owned.release();
    const Result kept = driver->GraphRetainUserObject(graph, object, 1, 0);
    driver->UserObjectRelease(object, 1).ignore();
    kept.check(action, label());
    driver->LaunchHostFunc(handle(), run, shared).check(action, label());
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

CUgraph Stream::captured_graph() const {
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    CUgraph graph = nullptr;
    enter()
        ->StreamGetCaptureInfo(handle(), &status, nullptr, &graph, nullptr, nullptr)
        .check("query stream", label());
    return status == CU_STREAM_CAPTURE_STATUS_ACTIVE ? graph : nullptr;
}

} // namespace baton::cuda
