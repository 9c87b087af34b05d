#include <baton/compute/detail/cuda/backend_cuda.hpp>

#include <baton/compute/queue.hpp>
#include <baton/cuda/choose.hpp>
#include <baton/cuda/internal/versions.hpp>
#include <baton/cuda/memory.hpp>
#include <kernels/compute/probe.cuh>

#include <fmt/core.h>

#include <algorithm>
#include <span>

// The ends of the section that kernel/define.hpp fills. Weak, as lld may drop it as unused.
[[gnu::weak, gnu::visibility("hidden")]] extern const baton::detail::KernelCode* const
    baton_first_kernel[] asm("__start_baton_kernels");
[[gnu::weak, gnu::visibility("hidden")]] extern const baton::detail::KernelCode* const
    baton_kernels_end[] asm("__stop_baton_kernels");

namespace baton {
namespace detail {
namespace {

class CudaDevice final : public DeviceBackend {
public:
    explicit CudaDevice(const cuda::Context& context)
        : kernels_(std::make_shared<LoadedKernels>(context)), name_(context.device().name()) {}

    std::string name() const override { return name_; }
    std::optional<int> index() const override { return context()->device().index(); }
    Index free_memory() const override { return context()->free_memory(); }

    Allocation allocate(Index bytes, Placement where, const std::string& label) override {
        const auto share = []<class Memory>(Memory memory) {
            const auto owner = std::make_shared<Memory>(std::move(memory));
            return Allocation{owner, owner->data()};
        };
        if (where == Placement::device) return share(cuda::Memory{*context(), bytes, label});
        return share(cuda::PinnedMemory{*context(), bytes, label});
    }

    std::unique_ptr<ImageStorage> allocate_image(const ImageShape& shape,
                                                 const std::string& label) override {
        return std::make_unique<CudaImage>(*context(), shape, label);
    }

    std::unique_ptr<QueueBackend> make_queue() override {
        return make_cuda_queue(kernels_, cuda::Stream::blocking(*context(), "queue"));
    }

    Index resident_blocks(const KernelCode& code, const LaunchOptions& options) override {
        const cuda::Function* function = kernels_->find(code);
        if (!function) return 0;
        try {
            const Items plenty{Index{1} << 24};
            return Index(function->plan(plenty, options).occupancy.blocks_per_sm) *
                   Index(limits()->multiprocessors);
        } catch (const Error& error) {
            if (error.code() != Errc::impossible_launch) throw;
            return 0;
        }
    }

    const cuda::Context* context() const override { return &kernels_->context(); }
    const DeviceLimits* limits() const override { return &context()->limits(); }
    const void* identity() const override { return context()->handle(); }
    const std::shared_ptr<LoadedKernels>& kernels() const { return kernels_; }

private:
    std::shared_ptr<LoadedKernels> kernels_;
    std::string name_;
};

/// Throws unless this build's kernels load on the GPU. Checked as the device opens, while a program
/// can still fall back to the CPU.
void check_kernels_load(const cuda::Context& context) {
    const cuda::Device& device = context.device();
    const std::string versions = cuda::internal::check_versions(device.driver());
    try {
        const KernelCode& code = proof_of_code.code;
        const cuda::Module module{context, code.module->image, code.name};
        CUfunction function = nullptr; // The driver may put off loading until this lookup.
        context.enter()->ModuleGetFunction(&function, module.handle(), code.name).check("load");
    } catch (const Error& error) {
        throw Error{
            Errc::unavailable, "open a CUDA device", "",
            fmt::format("cuda:{} ({}, capability {}) cannot load the kernels: {}. Its driver {}",
                        device.index(), device.name(), to_string(device.capability()),
                        error.cause(), versions)};
    }
}

} // namespace

std::unique_ptr<ImageStorage> cuda_image(const cuda::Context& context, const ImageShape& shape,
                                         void* array, std::string label) {
    return std::make_unique<CudaImage>(context, shape, static_cast<CUarray>(array),
                                       std::move(label));
}

std::shared_ptr<DeviceBackend> open_cuda(std::optional<int> index,
                                         const std::shared_ptr<const cuda::Driver>& driver,
                                         const Notify& notify) {
    const cuda::Context context =
        cuda::open_context({.index = index, .notify = notify}, cuda::Driver::system_unless(driver));
    check_kernels_load(context);
    return std::make_shared<CudaDevice>(context);
}

const cuda::Function* LoadedKernels::find(const KernelCode& code) {
    const std::scoped_lock lock{mutex_};
    auto function = functions_.find(&code);
    if (function == functions_.end()) {
        const cuda::Module& module =
            modules_.try_emplace(code.module, context_, code.module->image, code.name)
                .first->second;
        function = functions_.emplace(&code, module.find(code.name)).first;
    }
    return function->second ? &*function->second : nullptr;
}

void LoadedKernels::prepare_for_capture() {
    std::call_once(prepared_, [&] {
        if (context_.device().driver().version() >= 12030) return;
        for (const KernelCode* code : std::span{+baton_first_kernel, +baton_kernels_end}) {
            try {
                find(*code);
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): its launch will report it
            }
        }
    });
}

CudaImage::CudaImage(const cuda::Context& context, const ImageShape& shape,
                     const std::string& label)
    : ImageStorage(shape), context_(context.share()), label_(label),
      owned_(std::in_place, context, shape.format, shape.extent, shape.rank, label),
      array_(owned_->handle()) {}

CudaImage::CudaImage(const cuda::Context& context, const ImageShape& shape, CUarray borrowed,
                     std::string label)
    : ImageStorage(shape), context_(context.share()), label_(std::move(label)), array_(borrowed) {}

CudaImage::~CudaImage() {
    // Destroying a surface or texture object does not wait for the kernels that still use it.
    if (!surface_ && textures_.empty()) return;
    if (const cuda::Context::Scope driver{context_, std::nothrow})
        driver->CtxSynchronize().ignore();
}

Uint64 CudaImage::surface() {
    if (!surface_) surface_.emplace(context_, array_, label_);
    return surface_->handle();
}

Uint64 CudaImage::texture(Sampling sampling) {
    const std::pair key{sampling.filter, sampling.address};
    if (const auto found = textures_.find(key); found != textures_.end())
        return found->second.handle();
    const cuda::TextureOptions options{
        .label = label_,
        .address = {sampling.address, sampling.address, sampling.address},
        .filter = sampling.filter,
        .read = shape().format.is_integer() ? cuda::Read::stored : cuda::Read::scaled,
        .normalized = true};
    return textures_.try_emplace(key, context_, array_, options).first->second.handle();
}

} // namespace detail

Device::Device(const cuda::Context& context)
    : backend_(std::make_shared<detail::CudaDevice>(context)), identity_(backend_->identity()) {}

Queue::Queue(const Device& device, const cuda::Stream& stream) : device_(device) {
    if (stream.context().handle() != device.cuda().handle())
        throw Error{Errc::wrong_device, "use stream", stream.label(),
                    "it belongs to another context than the device's"};
    backend_ = detail::make_cuda_queue(
        static_cast<detail::CudaDevice&>(device.implementation()).kernels(),
        cuda::Stream::borrow(stream.context(), stream.handle(), stream.label()));
    backend_->expose_stream();
}

} // namespace baton
