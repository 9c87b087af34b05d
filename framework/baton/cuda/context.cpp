#include <baton/cuda/context.hpp>

namespace baton::cuda {

struct Context::State {
    enum class Origin { borrowed, primary, created };

    Device device;
    DeviceLimits limits;
    CUcontext handle = nullptr;
    Origin origin = Origin::borrowed;

    explicit State(const Device& owner) : device(owner), limits(owner.limits()) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (origin == Origin::primary)
            device.driver().DevicePrimaryCtxRelease(device.handle()).ignore();
        if (origin == Origin::created) device.driver().CtxDestroy(handle).ignore();
    }
};

Context::Scope::Scope(const Context& context) : Scope(context, std::nothrow) {
    const Driver& driver = context.device().driver(); // Throws first if it was moved from.
    entered_.check("make a CUDA context current");
    Result{driver.fault(), "", &driver}.check("use CUDA");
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

Context::Context(const Device& device) {
    auto state = std::make_shared<State>(device);
    const std::string name = device.name(); // This can throw, so it precedes the retain.
    device.driver()
        .DevicePrimaryCtxRetain(&state->handle, device.handle())
        .check("open device", name);
    state->origin = State::Origin::primary;
    state_ = std::move(state);
}

Context::Context(const Device& device, unsigned flags) : Context(device) {
    device.driver()
        .DevicePrimaryCtxSetFlags(device.handle(), flags)
        .check("set the flags of device", device.name());
}

Context Context::create(const Device& device, unsigned flags) {
    const Driver& driver = device.driver();
    auto state = std::make_shared<State>(device);
    const std::string name = device.name();
    driver.CtxCreate(&state->handle, flags, device.handle()).check("open device", name);
    state->origin = State::Origin::created;
    driver.CtxPopCurrent(nullptr).check("open device", name); // Creating pushed it.
    return Context{std::move(state)};
}

Context Context::borrow(CUcontext handle, const std::shared_ptr<const Driver>& driver) {
    constexpr std::string_view action = "borrow a CUDA context";
    if (!handle) throw Error{Errc::bad_argument, action, "", "its handle is null"};
    driver->CtxPushCurrent(handle).check(action);
    CUdevice device = 0;
    const Result found = driver->CtxGetDevice(&device);
    driver->CtxPopCurrent(nullptr).ignore();
    found.check(action);
    auto state = std::make_shared<State>(Device::borrow(device, driver));
    state->handle = handle;
    return Context{std::move(state)};
}

Context Context::current(const std::shared_ptr<const Driver>& driver) {
    constexpr std::string_view action = "borrow the current CUDA context";
    CUcontext handle = nullptr;
    driver->CtxGetCurrent(&handle).check(action);
    if (!handle) throw Error{Errc::context_not_current, action, "", "this thread has none"};
    return borrow(handle, driver);
}

const Context::State& Context::state() const {
    detail::check_present(state_ != nullptr, "a CUDA object");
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

unsigned Context::flags() const {
    unsigned bits = 0;
    enter()->CtxGetFlags(&bits).check("read a context's flags");
    return bits;
}

Index Context::limit(CUlimit which) const {
    Index value = 0;
    enter()->CtxGetLimit(&value, which).check("read a context's limit");
    return value;
}

void Context::set_limit(CUlimit which, Index value) {
    enter()->CtxSetLimit(which, value).check("set a context's limit");
}

CUfunc_cache Context::cache_preference() const {
    CUfunc_cache preference = CU_FUNC_CACHE_PREFER_NONE;
    enter()->CtxGetCacheConfig(&preference).check("read a context's cache preference");
    return preference;
}

void Context::set_cache_preference(CUfunc_cache preference) {
    enter()->CtxSetCacheConfig(preference).check("set a context's cache preference");
}

int Context::top_priority() const {
    int least = 0, greatest = 0;
    enter()->CtxGetStreamPriorityRange(&least, &greatest).check("read the stream priorities");
    return greatest;
}

void Context::check_same(const Context& other, std::string_view action,
                         std::string_view object) const {
    if (other.handle() != handle())
        throw Error{Errc::wrong_device, action, object, "it belongs to another CUDA context"};
}

} // namespace baton::cuda
