// The copy route: through a GL buffer that stays mapped in host memory. CPU kernels work in that
// memory itself; CUDA kernels work in device memory, which is copied to and from it.
#include <baton/interop/link.hpp>

#include <baton/gl/api.hpp>
#include <baton/gl/buffer.hpp>

#include <map>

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

/// GL draws straight from the host memory.
class BufferCopy final : public CopyLink {
public:
    BufferCopy(const gl::Context& context, const Device& owner, const BufferSpec& spec,
               const std::string& label)
        : CopyLink(context, owner, spec.bytes, label),
          memory_(in_place() ? nullptr : device().allocate(spec.bytes, Placement::device, label)) {}

    unsigned id() const override { return host().id(); }
    void* data() override { return in_place() ? host().data() : memory_.get(); }

private:
    void gl_to_host(const Use& /*use*/) override {}
    void host_to_device(const Use& /*use*/, QueueBackend& queue) override {
        queue.copy(host().data(), memory_.get(), host().bytes(), host().label());
    }
    void device_to_host(const Use& /*use*/, QueueBackend& queue) override {
        queue.copy(memory_.get(), host().data(), host().bytes(), host().label());
    }
    void host_to_gl(const Use& /*use*/) override {}

    Allocation memory_;
};

/// Where a part lies in the host memory. One level past the last gives the size of all.
Index offset_of(const gl::TextureShape& shape, gl::Part part) {
    const auto padded = [&](int level) { return divide_up(shape.part_bytes(level), 256) * 256; };
    Index offset = Index(part.layer) * padded(part.level);
    for (int level = 0; level < part.level; ++level)
        offset += Index(shape.layers()) * padded(level);
    return offset;
}

/// The host memory is a pixel buffer, which GL copies to and from the texture.
class ImageCopy final : public CopyLink {
public:
    ImageCopy(const Device& owner, const gl::Texture& texture)
        : CopyLink(texture.context(), owner,
                   offset_of(texture.shape(), {.level = texture.shape().levels}), texture.label()),
          texture_(texture) {}

    unsigned id() const override { return texture_.id(); }
    ImageStorage* image(gl::Part part) override { return parts_.at(part).get(); }

    void prepare(const Use& use) override {
        for (const gl::Part part : use.parts) {
            std::unique_ptr<ImageStorage>& storage = parts_[part];
            if (storage) continue;
            const ImageShape shape = shape_of_part(texture_.shape(), part);
            storage = in_place() ? host_image(shape, Allocation{Allocation{}, address(part)})
                                 : device().allocate_image(shape, texture_.label());
        }
        CopyLink::prepare(use);
    }

private:
    std::byte* address(gl::Part part) const {
        return host().data() + offset_of(texture_.shape(), part);
    }
    void* offset(gl::Part part) const {
        return reinterpret_cast<void*>(offset_of(texture_.shape(), part));
    }

    void gl_to_host(const Use& use) override {
        for (const gl::Part part : use.parts) texture_.download(part, offset(part), host().id());
    }
    void host_to_device(const Use& use, QueueBackend& queue) override {
        for (const gl::Part part : use.parts)
            queue.copy(address(part), *image(part), host().label());
    }
    void device_to_host(const Use& use, QueueBackend& queue) override {
        for (const gl::Part part : use.parts)
            queue.copy(*image(part), address(part), host().label());
    }
    void host_to_gl(const Use& use) override {
        for (const gl::Part part : use.parts) texture_.upload(part, offset(part), host().id());
    }

    const gl::Texture& texture_;
    std::map<gl::Part, std::unique_ptr<ImageStorage>> parts_;
};

} // namespace

ImageShape shape_of_part(const gl::TextureShape& shape, gl::Part part) {
    return {shape.format, shape.part_extent(part.level),
            shape.target == gl::Target::texture_3d ? 3 : 2};
}

std::unique_ptr<Link> make_copy_link(const gl::Context& context, const Device& device,
                                     const BufferSpec& spec, const std::string& label) {
    return std::make_unique<BufferCopy>(context, device, spec, label);
}

std::unique_ptr<Link> make_copy_link(const Device& device, const gl::Texture& texture) {
    return std::make_unique<ImageCopy>(device, texture);
}

} // namespace baton::detail
