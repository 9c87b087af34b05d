// Frames that stay on the GPU until they are JPEGs.
#include <baton/app/detail/serve/frame_copy.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/cuda/event.hpp>
#include <baton/interop/mapping.hpp>
#include <baton/io/internal/cuda/nvjpeg.hpp>
#include <kernels/app/jpeg_input.cuh>

#include <utility>

namespace baton::detail {
namespace {

struct GpuEncoder {
    GpuEncoder(const Interop& shared, Queue& frames)
        : interop(shared), frame_queue(frames), stream(frames.device().cuda(), "encoder"),
          queue(frames.device(), stream), nvjpeg(stream) {}

    Interop interop;
    Queue& frame_queue;
    std::optional<SharedImage<Rgba8>> picture;
    int resizes = -1;

    // The encoding thread's own, which waits for none of the program's work.
    cuda::Stream stream;
    Queue queue;
    Nvjpeg nvjpeg;
    Buffer<Vec<Uint8, 3>> rgb{queue.device(), 0, "JPEG input"};
    Buffer<int> differs{queue.device(), 1, "frames differ"};
};

class GpuFrameCopy final : public FrameCopy {
public:
    explicit GpuFrameCopy(std::shared_ptr<GpuEncoder> encoder) : encoder_(std::move(encoder)) {}

    void fill(const gl::Framebuffer& picture) override {
        Queue& queue = encoder_->frame_queue;
        size = picture.size();
        pixels_.clear();
        if (frame_.extent() != size) frame_ = {queue.device(), size, "served frame"};
        auto& shared = encoder_->picture;
        if (std::exchange(encoder_->resizes, info.resizes) != info.resizes) shared.reset();
        if (!shared)
            shared = SharedImage<Rgba8>::borrow(
                encoder_->interop, {picture.colour().id()},
                {.label = "served frame", .access = Access::read, .route = Route::map});
        with_mapped(queue, read(*shared), [&](auto& pixels) {
            const auto stage = queue.time("serve");
            queue.copy(pixels, frame_);
            filled_.record(*queue.implementation().stream());
        });
    }

    void compare_with(FrameCopy& other) override {
        // On the host: a stream that waits on the GPU holds its time slice, and so holds up GL.
        filled_.synchronize();
        is_same_ = size == other.size;
        if (!is_same_) return;
        encoder_->queue.zero(encoder_->differs);
        encoder_->queue.launch(compare_frames, frame_.size(), frame_,
                               static_cast<GpuFrameCopy&>(other).frame_, encoder_->differs);
    }

    bool is_same() override {
        return encoder_->queue.download(encoder_->differs)[0] == 0 && is_same_;
    }

    std::string jpeg(JpegLevel level) override {
        auto& rgb = encoder_->rgb;
        if (rgb.size() < frame_.size())
            rgb = {encoder_->queue.device(), frame_.size(), "JPEG input"};
        const IVec2 shrunk = shrunk_size(size, level.halves);
        encoder_->queue.launch(shrink_frame, shrunk, frame_, level.halves, rgb);
        return encoder_->nvjpeg.encode(rgb.data(), shrunk, level.quality);
    }

private:
    void download() override {
        if (pixels_.empty()) pixels_ = encoder_->queue.download(frame_);
    }

    std::shared_ptr<GpuEncoder> encoder_;
    Buffer<Rgba8> frame_{encoder_->queue.device(), 0};
    cuda::Event filled_{encoder_->stream.context(), {.label = "served frame", .timing = false}};
};

} // namespace

FrameCopies make_gpu_frame_copies(const Interop& interop, Queue& queue) {
    const auto encoder = std::make_shared<GpuEncoder>(interop, queue);
    FrameCopies copies;
    for (auto& copy : copies) copy = std::make_unique<GpuFrameCopy>(encoder);
    return copies;
}

} // namespace baton::detail
