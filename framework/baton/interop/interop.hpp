#pragma once

#include <baton/compute/device.hpp>
#include <baton/gl/context.hpp>
#include <baton/interop/route.hpp>

namespace baton {

namespace cuda {
class GraphicsResource;
}
namespace detail {
class InteropState;
}

struct InteropOptions {
    /// Unless it names one, the CUDA device is the one that runs the GL context.
    DeviceOptions device{};
    /// Left empty, each resource takes the fastest route that works and suits it, with one notice
    /// if CUDA must copy. A named route never falls back; `export` applies only to the resources
    /// that can take it.
    std::optional<Route> route{};
    /// The number of slots in the export route's ring. Left empty, it follows from each resource's
    /// latency. Unless that route is named, a ring is never deeper than its resource allows.
    std::optional<int> ring_depth{};
};

/// Joins a GL context and a compute device. Shared buffers and images are made from it, and may
/// outlive it. Use it and them where the GL context is current.
class Interop {
public:
    /// Opens the device, and checks the route by sending test data through it.
    explicit Interop(const gl::Context& context, const InteropOptions& options = {});
    /// The same, with a device that is already open.
    Interop(const gl::Context& context, const Device& device, std::optional<Route> route = {},
            Notify notify = print_notice);
    // Copies share the same context, device and resources.
    Interop(const Interop&) = default;
    Interop& operator=(const Interop&) = default;

    const gl::Context& context() const;
    const Device& device() const;

    /// The route that was named; else `export` if any resource takes it; else the default route.
    Route route() const;
    /// Whether any resource takes this route now.
    bool uses(Route route) const;
    /// Why a route cannot work here; nothing if it does.
    std::optional<std::string> obstacle(Route route) const;
    /// Moves every resource that can take it to another route, with its contents. Buffers get new
    /// GL names. Throws `unsupported` if there are resources and none can.
    void switch_to(Route route) const;

    // These concern the export route alone, on which GL lags behind the kernels.
    /// Waits until GL has the newest data of every resource that is not mapped.
    void drain() const;
    /// Drains the resources that have not been mapped since the last call. Call it once a frame.
    void drain_idle() const;
    /// While false, each mapping drains as it ends: for a pause, a screenshot or a recording.
    void allow_lag(bool allowed) const;

    /// Times each map and unmap, and each draw; null stops that.
    void time_into(const std::shared_ptr<Timeline>& timeline) const;
    /// Times GL calls of your own as a stage.
    StageTimer::Scope time_gl(std::string_view label) const;
    /// Times the calling thread as a stage.
    StageTimer::Scope time_host(std::string_view label) const;
    /// Adds the finished timings to the timeline; call it once a frame. With `wait`, it waits for
    /// the unfinished ones too.
    void collect_timings(bool wait = false) const;

    const std::shared_ptr<detail::InteropState>& state() const { return state_; }

private:
    std::shared_ptr<detail::InteropState> state_;
};

namespace detail {

struct InteropTimers {
    std::shared_ptr<StageTimer> host, gl;
};
/// The timers that `time_into` made, so that a caller can suspend them.
InteropTimers& timers_of(const Interop& interop);

/// The CUDA device that runs the current GL context, if one does.
std::optional<int> cuda_device_of_gl(const std::shared_ptr<const cuda::Driver>& driver);

/// A map and an unmap leave work queued in both CUDA and GL, and unregistering does not promise to
/// wait for it. So call this just before a registration ends. Only a build with CUDA has it.
void prepare_to_unregister(const cuda::GraphicsResource& resource) noexcept;

} // namespace detail

} // namespace baton
