// The interfaces that the CPU and CUDA back ends implement. Programs use Device, Queue, Buffer and
// Image instead.
#pragma once

#include <baton/core/log.hpp>
#include <baton/core/sizes.hpp>
#include <baton/kernel/define.hpp>
#include <baton/kernel/texture.hpp>
#include <baton/launch/calculator.hpp>
#include <baton/timing/stage_timer.hpp>

namespace baton {

namespace cuda {
class Context;
class Driver;
class Function;
class Stream;
} // namespace cuda

struct Work;

/// How a kernel was last launched on a GPU.
struct LaunchRecord {
    std::string kernel;
    Items items;
    KernelNeeds needs;
    LaunchPlan plan;
};

/// A point in a queue's work.
class Marker {
public:
    virtual ~Marker() = default;
    /// Whether the work before it has finished. Never waits.
    virtual bool done() const = 0;
    virtual void wait() const = 0;
};

namespace detail {

class KernelArguments;

/// Memory, which is freed with its last owner.
using Allocation = std::shared_ptr<void>;

enum class Placement { device, host_for_transfers };

struct ImageShape {
    PixelFormat format;
    Extent extent;
    int rank = 2;

    Index bytes() const { return extent.count() * format.bytes(); }
};

/// Pixels in a back end's own layout.
class ImageStorage {
public:
    explicit ImageStorage(const ImageShape& shape) : shape_(shape) {}
    virtual ~ImageStorage() = default;

    const ImageShape& shape() const { return shape_; }
    /// The handle that a kernel's `Surface` holds.
    virtual Uint64 surface() = 0;
    /// The handle that a kernel's `Texture` holds. It lasts as long as this storage.
    virtual Uint64 texture(Sampling /*sampling*/) { return surface(); }

private:
    ImageShape shape_;
};

/// Consecutive rows of a 2D image, or all the rows of any image.
struct RowRange {
    Index first, count;
};

class QueueBackend {
public:
    virtual ~QueueBackend() = default;

    virtual void launch(const KernelCode& code, const Items& items, const LaunchOptions* options,
                        void** arguments) = 0;
    virtual void launch_loaded(const cuda::Function& kernel, const Work& work,
                               KernelArguments& arguments) = 0;
    // Addresses may be the host's or the device's. Pixels are tightly packed.
    virtual void copy(const void* from, void* to, Index bytes, std::string_view label) = 0;
    virtual void copy_rows(const void* from, ImageStorage& to, RowRange rows,
                           std::string_view label) = 0;
    virtual void copy_rows(ImageStorage& from, void* to, RowRange rows, std::string_view label) = 0;
    void copy(const void* from, ImageStorage& to, std::string_view label) {
        copy_rows(from, to, {0, to.shape().extent.height}, label);
    }
    void copy(ImageStorage& from, void* to, std::string_view label) {
        copy_rows(from, to, {0, from.shape().extent.height}, label);
    }
    virtual void zero(void* data, Index bytes, std::string_view label) = 0;
    virtual void finish() = 0;
    virtual std::unique_ptr<Marker> mark() = 0;
    virtual std::unique_ptr<StageClock> make_clock() = 0;
    virtual std::vector<LaunchRecord> launches() const { return {}; }
    virtual const cuda::Stream* stream() const { return nullptr; }
    /// Notes that the program has been given the stream, and may have kept its handle.
    virtual void expose_stream() {}

    /// While the result lives, work is ordered with the calling thread's per-thread default stream.
    /// CUDA does that by itself only for stream 0, so this costs two events for each submission.
    virtual std::shared_ptr<void> join_per_thread_stream() { return nullptr; }
    virtual void before_submit() {}
    virtual void after_submit() {}
    /// Calls `enqueue`, which puts work in the stream, and keeps that order.
    template <class Enqueue> void submit(const Enqueue& enqueue) {
        before_submit();
        enqueue();
        after_submit();
    }
};

class DeviceBackend {
public:
    virtual ~DeviceBackend() = default;

    virtual std::string name() const = 0;
    virtual std::optional<int> index() const { return {}; }
    virtual Index free_memory() const = 0;
    virtual Allocation allocate(Index bytes, Placement where, const std::string& label) = 0;
    virtual std::unique_ptr<ImageStorage> allocate_image(const ImageShape& shape,
                                                         const std::string& label) = 0;
    virtual std::unique_ptr<QueueBackend> make_queue() = 0;
    virtual Index resident_blocks(const KernelCode& code, const LaunchOptions& options) = 0;
    virtual const cuda::Context* context() const { return nullptr; }
    virtual const DeviceLimits* limits() const { return nullptr; }
    /// The same for all back ends that share an address space.
    virtual const void* identity() const { return nullptr; }
};

std::shared_ptr<DeviceBackend> open_cpu();
/// With no index, the fastest device that opens. A null driver means the machine's own.
std::shared_ptr<DeviceBackend> open_cuda(std::optional<int> index,
                                         const std::shared_ptr<const cuda::Driver>& driver,
                                         const Notify& notify);

/// A CPU image in memory that someone else provides.
std::unique_ptr<ImageStorage> host_image(const ImageShape& shape, Allocation pixels);
/// A CUDA image in a `CUarray` that someone else provides. Only a build with CUDA has it.
std::unique_ptr<ImageStorage> cuda_image(const cuda::Context& context, const ImageShape& shape,
                                         void* array, std::string label);

} // namespace detail
} // namespace baton
