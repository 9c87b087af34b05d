// The copy route: through a GL buffer that stays mapped in host memory. CPU kernels work in that
// memory itself; CUDA kernels work in device memory, which is copied to and from it.
#include <baton/interop/link.hpp>

#include <baton/gl/api.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/interop/loan.hpp>
#include <baton/interop/staged_image.hpp>

namespace baton::detail {
namespace {

/// The host memory, and the waits that keep GL and the device from using it at once.
class CopyLink : public Link {
public:
    CopyLink(const gl::Context& context, const Device& device, Index bytes,
             const std::string& label)
        : device_(device), host_(context, bytes, gl::Buffer::Home::host, label),
          lock_(page_lock(device, host_.data(), bytes)) {}

    ~CopyLink() override {
        // GL may still be using the memory that is about to be unlocked.
        if (lock_ && host_.context().is_current()) glFinish();
    }

    Route route() const override { return Route::copy; }

    void prepare(const Use& use) override {
        if (use.reads()) {
            // What shaders stored must reach the mapping, and any copy that fills it.
            glMemoryBarrier(GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                            GL_TEXTURE_UPDATE_BARRIER_BIT);
            gl_to_host(use);
        }
        gl_done_.emplace(host_.context());
    }

    void acquire(const Use& use, Queue& queue) override {
        // A GPU that only writes can start while GL is still drawing the last frame.
        if (in_place() || use.reads()) gl_done_->wait();
        if (!in_place() && use.reads()) host_to_device(use, queue.backend());
    }

    void release(const Use& use, Queue& queue) override {
        if (in_place() || !use.writes()) return;
        gl_done_->wait();
        device_to_host(use, queue.backend());
    }

    void hand_back(const Use& use, Queue& queue) override {
        queue.finish();
        if (use.writes()) host_to_gl(use);
    }

protected:
    bool in_place() const { return device_.backend() == Backend::cpu; }
    const gl::Buffer& host() const { return host_; }
    DeviceBackend& device() const { return device_.implementation(); }

private:
    virtual void gl_to_host(const Use& use) = 0;
    virtual void host_to_device(const Use& use, QueueBackend& queue) = 0;
    virtual void device_to_host(const Use& use, QueueBackend& queue) = 0;
    virtual void host_to_gl(const Use& use) = 0;

    Device device_;
    gl::Buffer host_;
    Allocation lock_; // Ends before the buffer does.
    std::optional<gl::Fence> gl_done_;
};

/// GL draws straight from the host memory, unless the buffer is a borrowed one.
class BufferCopy final : public CopyLink {
public:
    BufferCopy(const gl::Context& context, const Device& owner, const BufferSpec& spec,
               const std::string& label)
        : CopyLink(context, owner, spec.bytes, label), spec_(spec),
          memory_(in_place() ? nullptr : device().allocate(spec.bytes, Placement::device, label)) {}

    unsigned id() const override { return spec_.loan ? spec_.loan->id : host().id(); }
    Index extra_bytes() const override {
        return (in_place() ? 0 : spec_.bytes) + (spec_.loan ? spec_.bytes : 0);
    }
    void* data() override { return in_place() ? host().data() : memory_.get(); }

private:
    void gl_to_host(const Use& /*use*/) override {
        if (spec_.loan)
            glCopyNamedBufferSubData(id(), host().id(), GLintptr(spec_.offset), 0,
                                     GLsizeiptr(spec_.bytes));
    }
    void host_to_device(const Use& /*use*/, QueueBackend& queue) override {
        queue.copy(host().data(), memory_.get(), host().bytes(), host().label());
    }
    void device_to_host(const Use& /*use*/, QueueBackend& queue) override {
        queue.copy(memory_.get(), host().data(), host().bytes(), host().label());
    }
    void host_to_gl(const Use& /*use*/) override {
        if (spec_.loan)
            glCopyNamedBufferSubData(host().id(), id(), 0, GLintptr(spec_.offset),
                                     GLsizeiptr(spec_.bytes));
    }

    BufferSpec spec_;
    Allocation memory_;
};

/// The host memory is a pixel buffer, which GL copies to and from the texture.
class ImageCopy final : public CopyLink {
public:
    ImageCopy(const Device& owner, const gl::Texture& texture)
        : CopyLink(texture.context(), owner, staged_bytes(texture.shape()), texture.label()),
          texture_(texture), parts_(owner, texture, in_place() ? host().data() : nullptr) {}

    unsigned id() const override { return texture_.id(); }
    Index extra_bytes() const override { return host().bytes() + parts_.own_bytes(); }
    ImageStorage* image(gl::Part part) override { return &parts_[part]; }

    void prepare(const Use& use) override {
        parts_.provide(use);
        CopyLink::prepare(use);
    }

private:
    std::byte* address(gl::Part part) const {
        return host().data() + offset_of(texture_.shape(), part);
    }

    void gl_to_host(const Use& use) override {
        for (const gl::Part part : use.parts)
            texture_.download(part, pixel_offset(texture_.shape(), part), host().id());
    }
    void host_to_device(const Use& use, QueueBackend& queue) override {
        for (const gl::Part part : use.parts)
            queue.copy(address(part), parts_[part], host().label());
    }
    void device_to_host(const Use& use, QueueBackend& queue) override {
        for (const gl::Part part : use.parts)
            queue.copy(parts_[part], address(part), host().label());
    }
    void host_to_gl(const Use& use) override {
        for (const gl::Part part : use.parts)
            texture_.upload(part, pixel_offset(texture_.shape(), part), host().id());
    }

    const gl::Texture& texture_;
    StagedParts parts_;
};

} // namespace

std::unique_ptr<Link> make_copy_link(const gl::Context& context, const Device& device,
                                     const BufferSpec& spec, const std::string& label) {
    return std::make_unique<BufferCopy>(context, device, spec, label);
}

std::unique_ptr<Link> make_copy_link(const Device& device, const gl::Texture& texture) {
    return std::make_unique<ImageCopy>(device, texture);
}

} // namespace baton::detail
