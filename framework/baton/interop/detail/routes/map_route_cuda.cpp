// The map route: GL owns the storage, which is registered with CUDA once and mapped for each use.
#include <baton/interop/detail/routes/transport.hpp>

#include <baton/cuda/graphics.hpp>
#include <baton/cuda/memory.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/internal/current.hpp>
#include <baton/interop/detail/borrowed_object.hpp>
#include <baton/interop/detail/routes/staged_image.hpp>
#include <baton/interop/interop.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>

namespace baton::detail {
namespace {

class Registration : public cuda::GraphicsResource {
public:
    explicit Registration(GraphicsResource registered) : GraphicsResource(std::move(registered)) {}
    ~Registration() { prepare_to_unregister(*this); }
};

class MapTransport : public Transport {
public:
    Route route() const override { return Route::map; }
    virtual cuda::GraphicsResource& registered() = 0;

protected:
    /// `whole`: the use covers all of the GL object, so that discarding loses nothing else.
    void set_access(const Use& use, bool whole) {
        registered().set_map_flags(!use.writes() ? CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY
                                   : whole && !use.reads()
                                       ? CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD
                                       : CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE);
    }
};

class BufferMap final : public MapTransport {
public:
    BufferMap(const gl::Context& context, const Device& device, const BufferSpec& spec,
              const std::string& label)
        : spec_(spec), label_(label) {
        if (spec.borrowed)
            registered_ =
                std::static_pointer_cast<Registration>(spec.borrowed->registration.lock());
        else
            own_.emplace(context, spec.bytes, gl::Buffer::Home::gpu, label);
        if (!registered_)
            registered_ = std::make_shared<Registration>(
                cuda::GraphicsResource::of_buffer(device.cuda(), id(), label));
        if (spec.borrowed) spec.borrowed->registration = registered_;
    }

    unsigned id() const override { return own_ ? own_->id() : spec_.borrowed->id; }
    cuda::GraphicsResource& registered() override { return *registered_; }

    void prepare(const Use& use) override {
        if (own_) set_access(use, true); // Other ranges of a borrowed one may have other uses.
    }
    void acquire(const Use& /*use*/, Queue& /*queue*/) override {
        const std::span<std::byte> mapped = registered_->mapped_bytes();
        if (const Index needed = spec_.offset + spec_.bytes; mapped.size() < needed)
            throw Error{Errc::size_mismatch, "map", label_,
                        fmt::format("CUDA sees {} of its {} bytes", mapped.size(), needed)};
        data_ = mapped.data() + spec_.offset;
    }
    void* data() override { return data_; }

private:
    BufferSpec spec_;
    std::string label_;
    std::optional<gl::Buffer> own_;
    std::shared_ptr<Registration> registered_; // Destroyed before the buffer.
    void* data_ = nullptr;
};

/// The driver freezes the storage of a registered texture, so the host could no longer resize a
/// mutable one. Such a texture is therefore copied to and from a staging texture, within the GPU.
std::optional<gl::Texture> staging_texture_for(const gl::Texture& texture) {
    if (texture.shape().target == gl::Target::renderbuffer || !texture.is_mutable())
        return std::nullopt;
    return gl::Texture{texture.context(), texture.shape(), texture.label()};
}

class ImageMap final : public MapTransport {
public:
    ImageMap(const Device& device, const gl::Texture& texture)
        : texture_(texture), staging_(staging_texture_for(texture)),
          registered_(cuda::GraphicsResource::of_image(
              device.cuda(), (staging_ ? *staging_ : texture).id(),
              gl::enum_of(texture.shape().target), texture.label())) {}

    unsigned id() const override { return texture_.id(); }
    Index extra_bytes() const override { return staging_ ? staged_bytes(texture_.shape()) : 0; }
    cuda::GraphicsResource& registered() override { return registered_; }

    void prepare(const Use& use) override {
        const gl::TextureShape& shape = texture_.shape();
        set_access(use, std::ssize(use.parts) == shape.layers() * shape.levels);
        if (!staging_ || !use.reads()) return;
        glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT); // What shaders stored must reach the copy.
        for (const gl::Part part : use.parts) texture_.copy_to(*staging_, part);
    }
    void finish(const Use& use, Queue& /*queue*/) override {
        if (staging_ && use.writes())
            for (const gl::Part part : use.parts) staging_->copy_to(texture_, part);
    }

    void acquire(const Use& use, Queue& /*queue*/) override {
        for (const gl::Part part : use.parts) {
            // The array may differ on every map. While it does not, its surface object is kept.
            CUarray array = registered_.mapped_array(part.layer, part.level);
            MappedPart& mapped = parts_[part];
            if (mapped.array == array) continue;
            mapped = {cuda_image(registered_.context(), shape_of_part(texture_.shape(), part),
                                 array, texture_.label()),
                      array};
        }
    }
    ImageStorage* image(gl::Part part) override { return parts_.at(part).image.get(); }

private:
    struct MappedPart {
        std::unique_ptr<ImageStorage> image;
        CUarray array = nullptr;
    };

    const gl::Texture& texture_;
    std::optional<gl::Texture> staging_;
    Registration registered_;
    std::map<gl::Part, MappedPart> parts_; // Destroyed before the registration.
};

std::vector<CUgraphicsResource> handles_of(std::span<const Transfer> transfers) {
    std::vector<CUgraphicsResource> handles;
    for (const Transfer& transfer : transfers) {
        if (transfer.transport->route() != Route::map) continue;
        CUgraphicsResource handle =
            static_cast<MapTransport*>(transfer.transport)->registered().handle();
        if (std::ranges::count(handles, handle) == 0) handles.push_back(handle);
    }
    return handles;
}

} // namespace

std::optional<int> cuda_device_of_gl(const std::shared_ptr<const cuda::Driver>& driver) {
    try {
        return cuda::device_of_gl_context(cuda::Driver::system_unless(driver)).index();
    } catch (const Error&) {
        return std::nullopt; // Opening a device, or trying a route, will give the reason.
    }
}

void prepare_to_unregister(const cuda::GraphicsResource& resource) noexcept {
    if (gl::exiting()) {
        // Unregistering would call GL, and so would destroying CUDA's context, so leak both.
        new cuda::Hold{resource.hold()}; // NOLINT(bugprone-unhandled-exception-at-new)
        return;                          // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
    }
    glFinish();
    if (const cuda::Context::Scope driver{resource.context(), std::nothrow})
        driver->CtxSynchronize().ignore();
}

Allocation page_lock(const Device& device, void* data, Index bytes) {
    if (device.backend() != Backend::cuda) return nullptr;
    try {
        return std::make_shared<cuda::RegisteredMemory>(device.cuda(), data, bytes);
    } catch (const cuda::DriverError&) {
        return nullptr; // Some GL drivers' mappings cannot be locked. Copies are then just slower.
    }
}

std::unique_ptr<Transport> make_map_transport(const gl::Context& context, const Device& device,
                                              const BufferSpec& spec, const std::string& label) {
    return std::make_unique<BufferMap>(context, device, spec, label);
}

std::unique_ptr<Transport> make_map_transport(const Device& device, const gl::Texture& texture) {
    return std::make_unique<ImageMap>(device, texture);
}

void map_together(std::span<const Transfer> transfers, Queue& queue, std::string_view label) {
    if (auto handles = handles_of(transfers); !handles.empty())
        cuda::map_resources(handles, *queue.implementation().stream(), label);
}

void unmap_together(std::span<const Transfer> transfers, Queue& queue, std::string_view label) {
    if (auto handles = handles_of(transfers); !handles.empty())
        cuda::unmap_resources(handles, *queue.implementation().stream(), label);
}

} // namespace baton::detail
