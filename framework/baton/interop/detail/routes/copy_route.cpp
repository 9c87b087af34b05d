// The copy route: through a GL buffer that stays mapped in host memory. CPU kernels work in that
// memory itself; CUDA kernels work in device memory, which is copied to and from it.
#include <baton/interop/detail/routes/transport.hpp>

#include <baton/gl/buffer.hpp>
#include <baton/interop/detail/borrowed_object.hpp>
#include <baton/interop/detail/routes/staged_image.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <deque>

namespace baton::detail {
namespace {

/// A part of an image, or some rows of it. A large image crosses the bus in bands, so that GL moves
/// one while CUDA moves the next.
struct Band {
    gl::Part part;
    std::optional<gl::Rows> rows{}; ///< Left empty: the whole part.
};

/// The host memory, and the waits that keep GL and the device from using it at once.
class CopyTransport : public Transport {
public:
    CopyTransport(const gl::Context& context, const Device& device, Index bytes,
                  const std::string& label)
        : device_(device), host_(context, bytes, gl::Buffer::Home::host, label),
          lock_(page_lock(device, host_.data(), bytes)) {}

    ~CopyTransport() override {
        // GL may still be using the memory that is about to be unlocked.
        if (lock_ && host_.context().is_current()) glFinish();
    }

    Route route() const override { return Route::copy; }

    void prepare(const Use& use) override {
        bands_ = bands_of(use);
        gl_done_.clear();
        if (!use.reads()) {
            gl_done_.emplace_back(host_.context());
            return;
        }
        // What shaders stored must reach the mapping, and any copy that fills it.
        glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                        GL_TEXTURE_UPDATE_BARRIER_BIT);
        for (const Band& band : bands_) {
            gl_to_host(band);
            gl_done_.emplace_back(host_.context());
        }
    }

    void acquire(const Use& use, Queue& queue) override {
        if (in_place()) return gl_done_.back().wait();
        // A GPU that only writes can start while GL is still drawing the last frame.
        for (Index i = 0; use.reads() && i < bands_.size(); ++i) {
            gl_done_[i].wait();
            host_to_device(bands_[i], queue.implementation());
        }
    }

    void release(const Use& use, Queue& queue) override {
        arrived_.clear();
        if (!use.writes()) return;
        gl_done_.back().wait();
        if (!in_place()) kernels_done_ = queue.mark();
        for (const Band& band : bands_) {
            if (!in_place()) device_to_host(band, queue.implementation());
            arrived_.push_back(queue.mark());
        }
    }

    void finish(const Use& /*use*/, Queue& queue) override {
        if (const auto kernels_done = std::move(kernels_done_)) {
            // If CUDA and GL share a GPU, this makes it switch to GL's context during the copy.
            kernels_done->wait();
            gl_done_.emplace_back(host_.context());
            glFlush();
        }
        for (Index i = 0; i < arrived_.size(); ++i) {
            if (i > 0) glFlush();
            arrived_[i]->wait();
            host_to_gl(bands_[i]);
        }
        queue.finish();
    }

protected:
    bool in_place() const { return device_.backend() == Backend::cpu; }
    const gl::Buffer& host() const { return host_; }
    DeviceBackend& device() const { return device_.implementation(); }

private:
    virtual std::vector<Band> bands_of(const Use& /*use*/) const { return {Band{}}; }
    virtual void gl_to_host(const Band& band) = 0;
    virtual void host_to_device(const Band& band, QueueBackend& queue) = 0;
    virtual void device_to_host(const Band& band, QueueBackend& queue) = 0;
    virtual void host_to_gl(const Band& band) = 0;

    Device device_;
    gl::Buffer host_;
    Allocation lock_; // Destroyed before the buffer.
    std::vector<Band> bands_;
    std::deque<gl::Fence> gl_done_;
    std::unique_ptr<Marker> kernels_done_;
    std::vector<std::unique_ptr<Marker>> arrived_;
};

/// GL draws straight from the host memory, unless the buffer is a borrowed one.
class BufferCopy final : public CopyTransport {
public:
    BufferCopy(const gl::Context& context, const Device& owner, const BufferSpec& spec,
               const std::string& label)
        : CopyTransport(context, owner, spec.bytes, label), spec_(spec),
          memory_(in_place() ? nullptr : device().allocate(spec.bytes, Placement::device, label)) {}

    unsigned id() const override { return spec_.borrowed ? spec_.borrowed->id : host().id(); }
    Index extra_bytes() const override {
        return (in_place() ? 0 : spec_.bytes) + (spec_.borrowed ? spec_.bytes : 0);
    }
    void* data() override { return in_place() ? host().data() : memory_.get(); }

private:
    void gl_to_host(const Band& /*band*/) override {
        if (spec_.borrowed)
            glCopyNamedBufferSubData(id(), host().id(), GLintptr(spec_.offset), 0,
                                     GLsizeiptr(spec_.bytes));
    }
    void host_to_device(const Band& /*band*/, QueueBackend& queue) override {
        queue.copy(host().data(), memory_.get(), host().bytes(), host().label());
    }
    void device_to_host(const Band& /*band*/, QueueBackend& queue) override {
        queue.copy(memory_.get(), host().data(), host().bytes(), host().label());
    }
    void host_to_gl(const Band& /*band*/) override {
        if (spec_.borrowed)
            glCopyNamedBufferSubData(host().id(), id(), 0, GLintptr(spec_.offset),
                                     GLsizeiptr(spec_.bytes));
    }

    BufferSpec spec_;
    Allocation memory_;
};

/// The host memory is a pixel buffer, which GL copies to and from the texture.
class ImageCopy final : public CopyTransport {
public:
    ImageCopy(const Device& owner, const gl::Texture& texture)
        : CopyTransport(texture.context(), owner, staged_bytes(texture.shape()), texture.label()),
          texture_(texture), parts_(owner, texture, in_place() ? host().data() : nullptr) {}

    unsigned id() const override { return texture_.id(); }
    Index extra_bytes() const override { return host().bytes() + parts_.own_bytes(); }
    ImageStorage* image(gl::Part part) override { return &parts_[part]; }

    void prepare(const Use& use) override {
        parts_.allocate(use);
        CopyTransport::prepare(use);
    }

private:
    std::vector<Band> bands_of(const Use& use) const override {
        // Each band costs a few calls and a wait, so smaller ones would lose more than they gain.
        constexpr Index band_bytes = 4 << 20, most_bands = 8;
        const gl::TextureShape& shape = texture_.shape();
        const bool can_split = !in_place() && shape.target == gl::Target::texture_2d;
        std::vector<Band> bands;
        for (const gl::Part part : use.parts) {
            const Index count = std::min(shape.part_bytes(part.level) / band_bytes, most_bands);
            if (!can_split || count < 2) {
                bands.push_back({part});
                continue;
            }
            const Index height = shape.part_extent(part.level).height,
                        step = divide_up(height, count);
            for (Index row = 0; row < height; row += step)
                bands.push_back({part, gl::Rows{row, std::min(step, height - row)}});
        }
        return bands;
    }

    Index offset(const Band& band) const {
        const gl::TextureShape& shape = texture_.shape();
        const Index row_bytes = shape.part_extent(band.part.level).width * shape.format.bytes();
        return offset_of(shape, band.part) + (band.rows ? band.rows->first * row_bytes : 0);
    }
    RowRange rows_of(const Band& band) const {
        if (band.rows) return {band.rows->first, band.rows->count};
        return {0, texture_.shape().part_extent(band.part.level).height};
    }
    void* in_buffer(const Band& band) const { return reinterpret_cast<void*>(offset(band)); }
    std::byte* address(const Band& band) const { return host().data() + offset(band); }

    void gl_to_host(const Band& band) override {
        texture_.download(band.part, in_buffer(band), host().id(), band.rows);
    }
    void host_to_device(const Band& band, QueueBackend& queue) override {
        queue.copy_rows(address(band), parts_[band.part], rows_of(band), host().label());
    }
    void device_to_host(const Band& band, QueueBackend& queue) override {
        queue.copy_rows(parts_[band.part], address(band), rows_of(band), host().label());
    }
    void host_to_gl(const Band& band) override {
        texture_.upload(band.part, in_buffer(band), host().id(), band.rows);
    }

    const gl::Texture& texture_;
    StagedParts parts_;
};

} // namespace

std::unique_ptr<Transport> make_copy_transport(const gl::Context& context, const Device& device,
                                               const BufferSpec& spec, const std::string& label) {
    return std::make_unique<BufferCopy>(context, device, spec, label);
}

std::unique_ptr<Transport> make_copy_transport(const Device& device, const gl::Texture& texture) {
    return std::make_unique<ImageCopy>(device, texture);
}

} // namespace baton::detail
