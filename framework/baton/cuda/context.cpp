#include <baton/cuda/context.hpp>

namespace baton::cuda {

struct Context::State {
    Device device;
    DeviceLimits limits;
    CUcontext handle = nullptr;

    explicit State(const Device& owner) : device(owner), limits(owner.limits()) {
        device.driver()
            .DevicePrimaryCtxRetain(&handle, device.handle())
            .check("open device", device.name());
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { device.driver().DevicePrimaryCtxRelease(device.handle()).ignore(); }
};

Context::Scope::Scope(const Context& context) : Scope(context, std::nothrow) {
    if (entered_.ok()) return;
    context.state(); // A moved context has its own message.
    entered_.check("make a CUDA context current");
}

Context::Scope::Scope(const Context& context, std::nothrow_t) noexcept {
    if (!context) return;
    const Driver& driver = context.state_->device.driver();
    CUcontext current = nullptr;
    entered_ = driver.CtxGetCurrent(&current);
    if (!entered_.ok() || current == context.state_->handle) return;
    entered_ = driver.CtxPushCurrent(context.state_->handle);
    pushed_ = entered_.ok();
}

Context::Scope::~Scope() {
    if (pushed_) entered_.driver->CtxPopCurrent(nullptr).ignore();
}

Context::Context(const Device& device) : state_(std::make_shared<const State>(device)) {}

const Context::State& Context::state() const {
    if (!state_) throw Error{Errc::moved_from, "use a CUDA object", "", "it was moved or released"};
    return *state_;
}

CUcontext Context::handle() const {
    return state().handle;
}

const Device& Context::device() const {
    return state().device;
}

const DeviceLimits& Context::limits() const {
    return state().limits;
}

void Context::synchronize() const {
    enter()->CtxSynchronize().check("wait for the device");
}

Index Context::free_memory() const {
    Index free = 0, total = 0;
    enter()->MemGetInfo(&free, &total).check("read free device memory");
    return free;
}

} // namespace baton::cuda
