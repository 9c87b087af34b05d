#include <baton/interop/shared.hpp>

#include <baton/interop/detail/resource.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

using Kind = gl::Object::Kind;

template <class Options>
detail::ResourceOptions resource_options(const Options& options, bool borrowed) {
    return {options.access, options.latency, options.route, borrowed};
}

const detail::Transport& transport_of(const Shared& shared) {
    shared.resource()->state()->context.require("ask about", shared.label());
    return shared.resource()->transport();
}

std::shared_ptr<detail::BorrowedObject> borrow_object(const detail::Resource& resource, Kind kind,
                                                      unsigned id) {
    resource.require_unmapped("borrow");
    if (!resource.options().borrowed)
        throw Error{Errc::unsupported, "borrow again", resource.label(),
                    "it was never borrowed; use resize"};
    auto borrowed = resource.state()->borrow(kind, id, resource.label());
    if (borrowed->mapping)
        throw Error{Errc::still_mapped, "borrow", resource.label(), "its GL object is mapped"};
    return borrowed;
}

} // namespace

Shared::Shared(const Interop& interop, std::string label, const detail::ResourceOptions& options) {
    // Unregistering needs the GL context, so the destruction is deferred until that is current.
    const auto deleter = [](detail::Resource* resource) {
        const gl::Context context = resource->state()->context;
        context.dispose(std::shared_ptr<detail::Resource>{resource});
    };
    resource_ = {new detail::Resource{interop.state(), std::move(label), options}, deleter};
    interop.context().require("create", resource_->label());
    interop.context().add_dependent(resource_);
    interop.state()->add(resource_);
}

const std::shared_ptr<detail::Resource>& Shared::resource() const {
    detail::check_present(resource_ != nullptr, "a shared resource");
    return resource_;
}

const std::string& Shared::label() const {
    return resource()->label();
}

Route Shared::route() const {
    return transport_of(*this).route();
}

Access Shared::access() const {
    return resource()->options().access;
}

int Shared::lag() const {
    return transport_of(*this).lag();
}

Index Shared::extra_bytes() const {
    return transport_of(*this).extra_bytes();
}

unsigned Shared::id() const {
    resource()->require_idle("draw");
    return resource_->transport().id();
}

AnySharedBuffer::AnySharedBuffer(const Interop& interop, const Extent& extent, ElementType element,
                                 const SharedBufferOptions& options)
    : Shared(interop, options.label, resource_options(options, false)), element_(element) {
    resize(extent);
}

AnySharedBuffer::AnySharedBuffer(const Interop& interop, const HostBuffer& buffer,
                                 ElementType element, const SharedBufferOptions& options)
    : Shared(interop, options.label, resource_options(options, true)), element_(element) {
    borrow_again(buffer);
}

Index AnySharedBuffer::offset() const {
    return resource()->offset();
}

void AnySharedBuffer::resize(const Extent& extent) {
    if (extent == extent_ && !extent.empty()) return resource()->require_idle("resize");
    resource()->allocate(bytes_of(extent, element_.bytes, label()));
    extent_ = extent;
}

void AnySharedBuffer::borrow_again(const HostBuffer& buffer) {
    auto borrowed = borrow_object(*resource(), Kind::buffer, buffer.id);
    if (borrowed->bytes == 0)
        throw Error{Errc::bad_argument, "borrow", label(), "it has no storage yet"};
    const Index available = borrowed->bytes - std::min(buffer.offset, borrowed->bytes);
    const Extent extent = buffer.extent.value_or(available / element_.bytes);
    const Index bytes = bytes_of(extent, element_.bytes, label());
    if (bytes == 0 || bytes > available)
        throw Error{Errc::out_of_range, "borrow", label(),
                    fmt::format("GL buffer {} has {} bytes, and cannot give {} elements of {} "
                                "from byte {} on",
                                buffer.id, borrowed->bytes, extent.count(), element_.bytes,
                                buffer.offset)};
    if (buffer.offset % element_.alignment != 0)
        throw Error{Errc::bad_argument, "borrow", label(),
                    fmt::format("its elements need an offset that is a multiple of {}, not {}",
                                element_.alignment, buffer.offset)};
    resource()->borrow(std::move(borrowed), buffer.offset, bytes);
    extent_ = extent;
}

AnySharedImage::AnySharedImage(const Interop& interop, PixelFormat format, const Extent& extent,
                               const SharedImageOptions& options)
    : Shared(interop, options.label, resource_options(options, false)),
      shape_{format, extent, options.target, options.levels} {
    resource()->allocate(shape_);
    resource()->wanted_levels = options.levels;
    extent_ = extent;
}

AnySharedImage::AnySharedImage(const HostImage& image, const Interop& interop, PixelFormat format,
                               const SharedImageOptions& options)
    : Shared(interop, options.label, resource_options(options, true)), shape_{format} {
    borrow_again(image);
}

const gl::Texture& AnySharedImage::texture() const {
    resource()->require_idle("draw");
    return *resource()->texture();
}

void AnySharedImage::resize(const Extent& extent) {
    if (extent == extent_) return resource()->require_idle("resize");
    gl::TextureShape shape = shape_;
    shape.extent = extent;
    shape.levels = resource()->wanted_levels;
    while (shape.levels > 1 && shape.part_extent(shape.levels - 2).count() == 1) --shape.levels;
    resource()->allocate(shape);
    shape_ = shape;
    extent_ = extent;
}

void AnySharedImage::borrow_again(const HostImage& image) {
    const auto borrowed = borrow_object(
        *resource(), image.is_renderbuffer ? Kind::renderbuffer : Kind::texture, image.id);
    if (borrowed->shape.format != shape_.format)
        throw Error{Errc::bad_argument, "borrow", label(),
                    fmt::format("its format is {}, but the pixel type's is {}",
                                gl::to_string(borrowed->shape.format),
                                gl::to_string(shape_.format))};
    resource()->borrow(borrowed);
    shape_ = borrowed->shape;
    extent_ = shape_.extent;
}

} // namespace baton
