#include <baton/interop/shared.hpp>

#include <baton/interop/detail/resource.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

using Kind = gl::Object::Kind;

template <class Options> detail::Intent intent_of(const Options& options, bool borrowed) {
    return {options.access, options.latency, options.route, borrowed};
}

const detail::Link& link_of(const Shared& shared) {
    shared.resource()->bridge()->context.require("ask about", shared.label());
    return shared.resource()->link();
}

std::shared_ptr<detail::Loan> take_loan(const detail::Resource& resource, Kind kind, unsigned id) {
    resource.require_unmapped("borrow");
    if (!resource.intent().borrowed)
        throw Error{Errc::unsupported, "borrow again", resource.label(),
                    "it was never borrowed; use resize"};
    auto loan = resource.bridge()->borrow(kind, id, resource.label());
    if (loan->mapping)
        throw Error{Errc::still_mapped, "borrow", resource.label(), "its GL object is mapped"};
    return loan;
}

} // namespace

Shared::Shared(const Interop& interop, std::string label, const detail::Intent& intent) {
    // Unregistering needs the GL context, so the last owner may have to leave that for later.
    const auto end = [](detail::Resource* resource) {
        const gl::Context context = resource->bridge()->context;
        context.dispose(std::shared_ptr<detail::Resource>{resource});
    };
    resource_ = {new detail::Resource{interop.bridge(), std::move(label), intent}, end};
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
    return link_of(*this).route();
}

int Shared::lag() const {
    return link_of(*this).lag();
}

Index Shared::extra_bytes() const {
    return link_of(*this).extra_bytes();
}

unsigned Shared::id() const {
    resource()->require_idle("draw");
    return resource_->link().id();
}

AnySharedBuffer::AnySharedBuffer(const Interop& interop, const Extent& extent, ElementType element,
                                 const SharedBufferOptions& options)
    : Shared(interop, options.label, intent_of(options, false)), element_(element) {
    resize(extent);
}

AnySharedBuffer::AnySharedBuffer(const Interop& interop, const HostBuffer& buffer,
                                 ElementType element, const SharedBufferOptions& options)
    : Shared(interop, options.label, intent_of(options, true)), element_(element) {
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
    auto loan = take_loan(*resource(), Kind::buffer, buffer.id);
    if (loan->bytes == 0)
        throw Error{Errc::bad_argument, "borrow", label(), "it has no storage yet"};
    const Index room = loan->bytes - std::min(buffer.offset, loan->bytes);
    const Extent extent = buffer.extent.value_or(room / element_.bytes);
    const Index bytes = bytes_of(extent, element_.bytes, label());
    if (bytes == 0 || bytes > room)
        throw Error{Errc::out_of_range, "borrow", label(),
                    fmt::format("GL buffer {} has {} bytes, and cannot give {} elements of {} "
                                "from byte {} on",
                                buffer.id, loan->bytes, extent.count(), element_.bytes,
                                buffer.offset)};
    if (buffer.offset % element_.alignment != 0)
        throw Error{Errc::bad_argument, "borrow", label(),
                    fmt::format("its elements need an offset that is a multiple of {}, not {}",
                                element_.alignment, buffer.offset)};
    resource()->borrow(std::move(loan), buffer.offset, bytes);
    extent_ = extent;
}

AnySharedImage::AnySharedImage(const Interop& interop, PixelFormat format, const Extent& extent,
                               const SharedImageOptions& options)
    : Shared(interop, options.label, intent_of(options, false)),
      shape_{format, extent, options.target, options.levels} {
    resource()->allocate(shape_);
    resource()->wanted_levels = options.levels;
    extent_ = extent;
}

AnySharedImage::AnySharedImage(const HostImage& image, const Interop& interop, PixelFormat format,
                               const SharedImageOptions& options)
    : Shared(interop, options.label, intent_of(options, true)), shape_{format} {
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
    const auto loan = take_loan(
        *resource(), image.is_renderbuffer ? Kind::renderbuffer : Kind::texture, image.id);
    if (loan->shape.format != shape_.format)
        throw Error{Errc::bad_argument, "borrow", label(),
                    fmt::format("its format is {}, but the pixel type's is {}",
                                gl::to_string(loan->shape.format), gl::to_string(shape_.format))};
    resource()->borrow(loan);
    shape_ = loan->shape;
    extent_ = shape_.extent;
}

} // namespace baton
