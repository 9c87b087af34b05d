#include <baton/interop/shared.hpp>

#include <baton/interop/resource.hpp>

namespace baton {

Shared::Shared(const Interop& interop, std::string label) {
    // Unregistering needs the GL context, so the last owner may have to leave that for later.
    const auto end = [](detail::Resource* resource) {
        const gl::Context context = resource->bridge()->context;
        context.dispose(std::shared_ptr<detail::Resource>{resource});
    };
    resource_ = {new detail::Resource{interop.bridge(), std::move(label)}, end};
    interop.context().require("create", resource_->label());
    interop.context().add_dependent(resource_);
    interop.bridge()->add(resource_);
}

const std::shared_ptr<detail::Resource>& Shared::resource() const {
    detail::check_present(resource_ != nullptr, "a shared resource");
    return resource_;
}

const std::string& Shared::label() const {
    return resource()->label();
}

Route Shared::route() const {
    resource()->bridge()->context.require("find the route of", label());
    return resource_->link().route();
}

unsigned Shared::id() const {
    resource()->require_idle("draw");
    return resource_->link().id();
}

AnySharedBuffer::AnySharedBuffer(const Interop& interop, const Extent& extent, Index element_bytes,
                                 const SharedBufferOptions& options)
    : Shared(interop, options.label), element_bytes_(element_bytes) {
    resize(extent);
}

void AnySharedBuffer::resize(const Extent& extent) {
    if (extent == extent_ && !extent.empty()) return resource()->require_idle("resize");
    resource()->allocate(detail::BufferSpec{bytes_of(extent, element_bytes_, label())});
    extent_ = extent;
}

AnySharedImage::AnySharedImage(const Interop& interop, const gl::TextureShape& shape,
                               std::string label)
    : Shared(interop, std::move(label)), shape_(shape) {
    resource()->allocate(shape);
    extent_ = shape.extent;
}

const gl::Texture& AnySharedImage::texture() const {
    resource()->require_idle("draw");
    return *resource()->texture();
}

void AnySharedImage::resize(const Extent& extent) {
    if (extent == extent_) return resource()->require_idle("resize");
    gl::TextureShape shape = shape_;
    shape.extent = extent;
    resource()->allocate(shape);
    shape_ = shape;
    extent_ = extent;
}

} // namespace baton
