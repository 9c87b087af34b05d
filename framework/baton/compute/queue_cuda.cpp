#include <baton/compute/backend_cuda.hpp>

#include <baton/cuda/event.hpp>

#include <algorithm>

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

CUdeviceptr address_of(const void* data) {
    return reinterpret_cast<CUdeviceptr>(data);
}

class CudaQueue final : public QueueBackend {
public:
    CudaQueue(std::shared_ptr<LoadedKernels> kernels, cuda::Stream stream)
        : kernels_(std::move(kernels)), stream_(std::move(stream)) {}

    void launch(const KernelCode& code, const Items& items, const LaunchOptions* options,
                void** arguments) override {
        Recent& recent = recent_launch(code);
        // Most launches repeat the last frame's, whose plan still holds.
        if (options || recent.had_wishes || recent.items.extent != items.extent) {
            recent.plan =
                options ? recent.function->plan(items, *options) : recent.function->plan(items);
            recent.items = items;
            recent.had_wishes = options != nullptr;
        }
        recent.function->launch_unchecked(stream_, recent.plan, arguments);
    }

    void launch_loaded(const cuda::Function& kernel, const Work& work,
                       KernelArguments& arguments) override {
        const LaunchPlan plan = kernel.launch_packed(stream_, work, arguments);
        if (plan.empty()) return;
        auto record = std::ranges::find(loaded_, kernel.name(), &LaunchRecord::kernel);
        if (record == loaded_.end()) record = loaded_.insert(record, {kernel.name()});
        record->items = kernel.signature().items(work.extent);
        record->needs = kernel.needs();
        record->plan = plan;
    }

    void copy(const void* from, void* to, Index bytes, std::string_view label) override {
        enter()
            ->MemcpyAsync(address_of(to), address_of(from), bytes, stream_.handle())
            .check("copy", label);
    }

    void copy(const void* from, ImageStorage& to, std::string_view label) override {
        CUDA_MEMCPY3D job = whole(to);
        job.srcMemoryType = CU_MEMORYTYPE_UNIFIED;
        job.srcDevice = address_of(from);
        job.dstMemoryType = CU_MEMORYTYPE_ARRAY;
        job.dstArray = static_cast<CudaImage&>(to).array();
        enter()->Memcpy3DAsync(&job, stream_.handle()).check("copy", label);
    }

    void copy(ImageStorage& from, void* to, std::string_view label) override {
        CUDA_MEMCPY3D job = whole(from);
        job.srcMemoryType = CU_MEMORYTYPE_ARRAY;
        job.srcArray = static_cast<CudaImage&>(from).array();
        job.dstMemoryType = CU_MEMORYTYPE_UNIFIED;
        job.dstDevice = address_of(to);
        enter()->Memcpy3DAsync(&job, stream_.handle()).check("copy", label);
    }

    void zero(void* data, Index bytes, std::string_view label) override {
        if (bytes > 0)
            enter()
                ->MemsetD8Async(address_of(data), 0, bytes, stream_.handle())
                .check("clear", label);
    }

    void finish() override { stream_.synchronize(); }
    std::unique_ptr<Marker> mark() override { return std::make_unique<EventMarker>(stream_); }
    std::unique_ptr<StageClock> make_clock(bool on_host_clock) override {
        return make_cuda_clock(stream_, on_host_clock);
    }

    std::vector<LaunchRecord> launches() const override {
        std::vector<LaunchRecord> records = loaded_;
        records.reserve(loaded_.size() + recent_.size());
        for (const Recent& recent : recent_)
            records.push_back(
                {recent.code->name, recent.items, recent.function->needs(), recent.plan});
        return records;
    }

    const cuda::Stream* stream() const override { return &stream_; }

private:
    struct Recent {
        const KernelCode* code;
        const cuda::Function* function;
        Items items{};
        LaunchPlan plan{};
        bool had_wishes = false;
    };

    cuda::Context::Scope enter() const { return stream_.context().enter(); }

    static CUDA_MEMCPY3D whole(const ImageStorage& image) {
        const Extent& extent = image.shape().extent;
        CUDA_MEMCPY3D job{};
        job.WidthInBytes = job.srcPitch = job.dstPitch =
            extent.width * image.shape().format.bytes();
        job.Height = job.srcHeight = job.dstHeight = extent.height;
        job.Depth = extent.depth;
        return job;
    }

    Recent& recent_launch(const KernelCode& code) {
        if (const auto found = std::ranges::find(recent_, &code, &Recent::code);
            found != recent_.end())
            return *found;
        const cuda::Function* function = kernels_->find(code);
        if (!function)
            throw Error{Errc::unsupported, "launch kernel", code.name,
                        "its module has no such kernel for this GPU; is it defined with the "
                        "parameters that it was declared with?"};
        return recent_.emplace_back(Recent{&code, function});
    }

    std::shared_ptr<LoadedKernels> kernels_;
    cuda::Stream stream_;
    std::vector<Recent> recent_;
    std::vector<LaunchRecord> loaded_; // By name, as their modules come and go.
};

} // namespace

std::unique_ptr<QueueBackend> make_cuda_queue(std::shared_ptr<LoadedKernels> kernels,
                                              cuda::Stream stream) {
    return std::make_unique<CudaQueue>(std::move(kernels), std::move(stream));
}

} // namespace baton::detail
