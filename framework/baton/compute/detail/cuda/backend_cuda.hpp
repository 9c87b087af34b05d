// The parts of the CUDA back end that its files share.
#pragma once

#include <baton/compute/backend.hpp>
#include <baton/cuda/array.hpp>
#include <baton/cuda/graph.hpp>
#include <baton/cuda/module.hpp>
#include <baton/cuda/texture.hpp>

#include <map>
#include <mutex>

namespace baton::detail {

/// A CUDA array, owned or borrowed from a mapped GL image, with its surface and texture objects.
class CudaImage final : public ImageStorage {
public:
    CudaImage(const cuda::Context& context, const ImageShape& shape, const std::string& label);
    CudaImage(const cuda::Context& context, const ImageShape& shape, CUarray borrowed,
              std::string label);
    ~CudaImage() override;

    CUarray array() const { return array_; }
    Uint64 surface() override;
    Uint64 texture(Sampling sampling) override;

private:
    cuda::Context context_;
    std::string label_;
    std::optional<cuda::Array> owned_;
    CUarray array_;
    std::optional<cuda::SurfaceObject> surface_;
    std::map<std::pair<TextureFilter, TextureAddress>, cuda::TextureObject> textures_;
};

/// The embedded kernels that have been used in one context. Any thread may call.
class LoadedKernels {
public:
    explicit LoadedKernels(const cuda::Context& context) : context_(context.share()) {}

    const cuda::Context& context() const { return context_; }
    /// Loads its module on first use. Null if the module has no such kernel for this GPU.
    const cuda::Function* find(const KernelCode& code);
    /// Drivers before 545 cannot load a kernel while a stream is captured. On those, this loads
    /// all.
    void prepare_for_capture();

private:
    cuda::Context context_;
    std::once_flag prepared_;
    std::mutex mutex_;
    std::map<const EmbeddedModule*, cuda::Module> modules_;
    std::map<const KernelCode*, std::optional<cuda::Function>> functions_;
};

std::unique_ptr<QueueBackend> make_cuda_queue(std::shared_ptr<LoadedKernels> kernels,
                                              cuda::Stream stream);

/// Records what `work` submits to a CUDA queue.
cuda::Graph capture_queue(QueueBackend& queue, const std::function<void()>& work,
                          const std::string& label);

/// A clock whose timestamps are CUDA events in `stream`.
std::unique_ptr<StageClock> make_cuda_clock(const cuda::Stream& stream);

} // namespace baton::detail
