// The export route: CUDA owns a ring of allocations that GL imports. Neither API can wait for the
// other, so the host waits for both; the ring is there so that it seldom has to.
#include <baton/interop/detail/routes/transport.hpp>

#include <baton/cuda/stream.hpp>
#include <baton/interop/detail/routes/ring_cuda.hpp>
#include <baton/interop/detail/routes/staged_image.hpp>

#include <glad/gl.h>

namespace baton::detail {
namespace {

/// Mapping number n writes slot n % depth. Half of the other slots wait to be shown, and half for
/// GL to finish with them.
class ExportTransport : public Transport {
public:
    ExportTransport(const gl::Context& context, const Device& device, Index bytes, int depth,
                    const std::string& label)
        : context_(context), bytes_(bytes), ring_(context, device, bytes, Index(depth), label),
          slots_(ring_.depth()) {}

    Route route() const override { return Route::exported; }
    Index extra_bytes() const override { return ring_.bytes() - bytes_; }
    int lag() const override { return int(written_ - shown_); }
    void drain() override {
        while (shown_ < written_) {
            fence_shown();
            show_next();
        }
    }

    void prepare(const Use& /*use*/) override {
        // Now, not at the unmap: a fence that is sent with the next draw would wait for that too.
        fence_shown();
        glFlush();
    }
    void acquire(const Use& /*use*/, Queue& /*queue*/) override {
        if (const auto& gl_done = slot(written_ + 1).gl_done) gl_done->wait();
    }

    void finish(const Use& use, Queue& queue) override {
        Slot& newest = slot(written_ + 1);
        newest.kernels_done = queue.mark();
        newest.parts = use.parts;
        ++written_;
        // The first mapping is shown at once, or GL would start with empty frames.
        if (written_ == 1 || written_ - shown_ > (slots_.size() - 1) / 2) show_next();
    }

protected:
    std::byte* writing() const { return ring_.data(written_ + 1); }
    unsigned shown_buffer() const { return ring_.id(shown_); }

private:
    struct Slot {
        std::unique_ptr<Marker> kernels_done;
        std::optional<gl::Fence> gl_done;
        std::vector<gl::Part> parts;
    };

    virtual void on_shown(std::span<const gl::Part> /*parts*/) {}

    Slot& slot(Index mapping) { return slots_[mapping % slots_.size()]; }

    void fence_shown() { slot(shown_).gl_done.emplace(context_); }
    void show_next() {
        slot(shown_ + 1).kernels_done->wait();
        ring_.mark_written(++shown_);
        on_shown(slot(shown_).parts);
    }

    gl::Context context_;
    Index bytes_;
    Ring ring_;
    std::vector<Slot> slots_;
    Index written_ = 0, shown_ = 0;
};

class BufferExport final : public ExportTransport {
public:
    using ExportTransport::ExportTransport;

    unsigned id() const override { return shown_buffer(); }
    void* data() override { return writing(); }
};

/// A texture's memory layout is opaque, so the ring holds pixel buffers.
class ImageExport final : public ExportTransport {
public:
    ImageExport(const Device& device, const gl::Texture& texture, int depth)
        : ExportTransport(texture.context(), device, staged_bytes(texture.shape()), depth,
                          texture.label()),
          texture_(texture), parts_(device, texture) {}

    unsigned id() const override { return texture_.id(); }
    Index extra_bytes() const override {
        return ExportTransport::extra_bytes() + staged_bytes(texture_.shape()) + parts_.own_bytes();
    }
    ImageStorage* image(gl::Part part) override { return &parts_[part]; }

    void prepare(const Use& use) override {
        parts_.allocate(use);
        ExportTransport::prepare(use);
    }
    void acquire(const Use& use, Queue& queue) override {
        // All mappings write the same parts, and the previous one may have been in another stream.
        if (copied_ && queue.implementation().stream()->handle() != last_stream_) copied_->wait();
        ExportTransport::acquire(use, queue);
    }
    void release(const Use& use, Queue& queue) override {
        for (const gl::Part part : use.parts)
            queue.implementation().copy(parts_[part], writing() + offset_of(texture_.shape(), part),
                                        texture_.label());
        copied_ = queue.mark();
        last_stream_ = queue.implementation().stream()->handle();
    }

private:
    void on_shown(std::span<const gl::Part> parts) override {
        for (const gl::Part part : parts)
            texture_.upload(part, pixel_offset(texture_.shape(), part), shown_buffer());
    }

    const gl::Texture& texture_;
    StagedParts parts_;
    std::unique_ptr<Marker> copied_;
    CUstream last_stream_ = nullptr;
};

} // namespace

std::unique_ptr<Transport> make_export_transport(const gl::Context& context, const Device& device,
                                                 Index bytes, int ring_depth,
                                                 const std::string& label) {
    return std::make_unique<BufferExport>(context, device, bytes, ring_depth, label);
}

std::unique_ptr<Transport> make_export_transport(const Device& device, const gl::Texture& texture,
                                                 int ring_depth) {
    return std::make_unique<ImageExport>(device, texture, ring_depth);
}

} // namespace baton::detail
