#include <baton/compute/detail/cuda/backend_cuda.hpp>

#include <baton/cuda/copy.hpp>
#include <baton/cuda/event.hpp>

#include <algorithm>
#include <atomic>

namespace baton::detail {
namespace {

class EventMarker final : public Marker {
public:
    explicit EventMarker(const cuda::Stream& stream)
        : event_(stream.context(), {.label = "marker", .timing = false}) {
        event_.record(stream);
    }

    bool done() const override { return event_.done(); }
    void wait() const override { event_.synchronize(); }

private:
    cuda::Event event_;
};

/// The calling thread's per-thread default stream, and an event to join it to another.
struct PerThreadStream {
    explicit PerThreadStream(const cuda::Context& context)
        : stream(cuda::Stream::borrow(context, CU_STREAM_PER_THREAD, "default stream")),
          event(context, {.label = "default stream", .timing = false}) {}

    void order(const cuda::Stream& earlier, const cuda::Stream& later) {
        event.record(earlier);
        later.wait(event);
    }

    cuda::Stream stream;
    cuda::Event event;
};

CUdeviceptr address_of(const void* data) {
    return reinterpret_cast<CUdeviceptr>(data);
}

cuda::Region region_of(const ImageStorage& image, RowRange rows) {
    const ImageShape& shape = image.shape();
    return {.place = cuda::Place::array,
            .base = static_cast<const CudaImage&>(image).array(),
            .element_bytes = shape.format.bytes(),
            .extent = {shape.extent.width, rows.count, shape.extent.depth},
            .origin = {0, rows.first}};
}

/// A tightly packed region of the same size as `box`, at a host or device address. The driver works
/// out which.
cuda::Region packed_like(const cuda::Region& box, const void* data) {
    return {
        .base = const_cast<void*>(data), .element_bytes = box.element_bytes, .extent = box.extent};
}

class CudaQueue final : public QueueBackend {
public:
    CudaQueue(std::shared_ptr<LoadedKernels> kernels, cuda::Stream stream)
        : kernels_(std::move(kernels)), stream_(std::move(stream)) {}

    void launch(const KernelCode& code, const Items& items, const LaunchOptions* options,
                void** arguments) override {
        CachedLaunch& cached = cached_launch(code);
        // Most launches repeat the last frame's, whose plan still holds.
        if (options || cached.had_options || cached.items.extent != items.extent) {
            cached.plan =
                options ? cached.function->plan(items, *options) : cached.function->plan(items);
            cached.items = items;
            cached.had_options = options != nullptr;
        }
        submit([&] { cached.function->launch_unchecked(stream_, cached.plan, arguments); });
    }

    void launch_loaded(const cuda::Function& kernel, const Work& work,
                       KernelArguments& arguments) override {
        LaunchPlan plan;
        submit([&] { plan = kernel.launch_packed(stream_, work, arguments); });
        if (plan.empty()) return;
        auto record = std::ranges::find(module_launches_, kernel.name(), &LaunchRecord::kernel);
        if (record == module_launches_.end())
            record = module_launches_.insert(record, {kernel.name()});
        record->items = kernel.signature().items(work.extent);
        record->needs = kernel.needs();
        record->plan = plan;
    }

    void copy(const void* from, void* to, Index bytes, std::string_view label) override {
        submit([&] {
            enter()
                ->MemcpyAsync(address_of(to), address_of(from), bytes, stream_.handle())
                .check("copy", label);
        });
    }

    void copy_rows(const void* from, ImageStorage& to, RowRange rows,
                   std::string_view label) override {
        const cuda::Region array = region_of(to, rows);
        copy_box(packed_like(array, from), array, label);
    }

    void copy_rows(ImageStorage& from, void* to, RowRange rows, std::string_view label) override {
        const cuda::Region array = region_of(from, rows);
        copy_box(array, packed_like(array, to), label);
    }

    void zero(void* data, Index bytes, std::string_view label) override {
        if (bytes == 0) return;
        submit([&] {
            enter()
                ->MemsetD8Async(address_of(data), 0, bytes, stream_.handle())
                .check("clear", label);
        });
    }

    void finish() override {
        before_submit();
        stream_.synchronize();
    }
    std::unique_ptr<Marker> mark() override {
        before_submit();
        return std::make_unique<EventMarker>(stream_);
    }
    std::unique_ptr<StageClock> make_clock() override { return make_cuda_clock(stream_); }

    std::vector<LaunchRecord> launches() const override {
        std::vector<LaunchRecord> records = module_launches_;
        records.reserve(module_launches_.size() + cache_.size());
        for (const CachedLaunch& cached : cache_)
            records.push_back(
                {cached.code->name, cached.items, cached.function->needs(), cached.plan});
        return records;
    }

    const cuda::Stream* stream() const override { return &stream_; }
    void expose_stream() override {
        exposed_ = true;
        kernels_->prepare_for_capture();
    }

    std::shared_ptr<void> join_per_thread_stream() override {
        std::shared_ptr<PerThreadStream> joined = per_thread_.lock();
        if (!joined) per_thread_ = joined = std::make_shared<PerThreadStream>(stream_.context());
        return joined;
    }
    // An event would draw the other stream into a capture. The graph's launch is ordered instead.
    void before_submit() override {
        if (const auto joined = per_thread_.lock(); joined && !stream_.capturing())
            joined->order(joined->stream, stream_);
    }
    void after_submit() override {
        if (const auto joined = per_thread_.lock(); joined && !stream_.capturing())
            joined->order(stream_, joined->stream);
    }

    cuda::Graph capture(const std::function<void()>& work, const std::string& label) {
        // Work that a library submits through a handle that it kept must be recorded too.
        if (exposed_) return cuda::Graph::capture(stream_, work, label);
        // Use a temporary stream: capturing a blocking one makes stream 0 fail on every thread.
        cuda::Stream own = std::exchange(stream_, cuda::Stream{stream_.context(), label});
        try {
            cuda::Graph graph = cuda::Graph::capture(stream_, work, label);
            stream_ = std::move(own);
            return graph;
        } catch (...) {
            stream_ = std::move(own);
            throw;
        }
    }

private:
    struct CachedLaunch {
        const KernelCode* code;
        const cuda::Function* function;
        Items items{};
        LaunchPlan plan{};
        bool had_options = false;
    };

    cuda::Context::Scope enter() const { return stream_.context().enter(); }

    void copy_box(const cuda::Region& from, const cuda::Region& to, std::string_view label) {
        const auto parameters = cuda::internal::regions::describe_copy(from, to);
        submit([&] { enter()->Memcpy3DAsync(&parameters, stream_.handle()).check("copy", label); });
    }

    CachedLaunch& cached_launch(const KernelCode& code) {
        if (const auto found = std::ranges::find(cache_, &code, &CachedLaunch::code);
            found != cache_.end())
            return *found;
        const cuda::Function* function = kernels_->find(code);
        if (!function)
            throw Error{Errc::unsupported, "launch kernel", code.name,
                        "its module has no such kernel for this GPU; is it defined with the "
                        "parameters that it was declared with?"};
        return cache_.emplace_back(CachedLaunch{&code, function});
    }

    std::shared_ptr<LoadedKernels> kernels_;
    cuda::Stream stream_;
    std::atomic<bool> exposed_ = false;
    std::weak_ptr<PerThreadStream> per_thread_;
    std::vector<CachedLaunch> cache_;
    std::vector<LaunchRecord> module_launches_; // By name, as modules can be unloaded.
};

} // namespace

std::unique_ptr<QueueBackend> make_cuda_queue(std::shared_ptr<LoadedKernels> kernels,
                                              cuda::Stream stream) {
    return std::make_unique<CudaQueue>(std::move(kernels), std::move(stream));
}

cuda::Graph capture_queue(QueueBackend& queue, const std::function<void()>& work,
                          const std::string& label) {
    return static_cast<CudaQueue&>(queue).capture(work, label);
}

} // namespace baton::detail
