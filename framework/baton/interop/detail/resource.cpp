#include <baton/interop/detail/resource.hpp>

#include <baton/interop/detail/open_mapping.hpp>
#include <baton/interop/detail/routes/staged_image.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

namespace baton::detail {
namespace {

void zero(const gl::Texture& texture) {
    const gl::TextureShape& shape = texture.shape();
    const gl::Format format = gl::format_for(shape.format);
    const auto clear = [&](const gl::Texture& cleared) {
        for (int level = 0; level < shape.levels; ++level)
            glClearTexImage(cleared.id(), level, format.layout, format.type, nullptr);
    };
    if (shape.target != gl::Target::renderbuffer) return clear(texture);
    // Unlike a framebuffer's clear, a copy ignores the host's masks and scissor.
    const gl::Texture zeros{texture.context(), {shape.format, shape.extent}, texture.label()};
    clear(zeros);
    zeros.copy_to(texture, {});
}

} // namespace

RouteChoice Resource::choose_route(const BufferSpec& spec, const gl::Texture* texture) const {
    return state_->router.choose(
        options_, label_,
        {texture ? staged_bytes(texture->shape()) : spec.bytes, texture != nullptr});
}

std::unique_ptr<Transport> Resource::create_transport(const BufferSpec& spec,
                                                      const gl::Texture* texture) {
    while (true) {
        const RouteChoice choice = choose_route(spec, texture);
        try {
            return texture ? make_transport(choice, state_->device, *texture)
                           : make_transport(choice, state_->context, state_->device, spec, label_);
        } catch (const Error& error) {
            const bool route_failed =
                error.code() == Errc::driver_failed || error.code() == Errc::gl_failed;
            if (!route_failed || !state_->router.rule_out(choice.route, options_, error.what()))
                throw;
        }
    }
}

void Resource::require_resizable() const {
    require_unmapped(transport_ ? "resize" : "create");
    if (options_.borrowed)
        throw Error{Errc::unsupported, "resize", label_,
                    "it is borrowed; resize it in GL, then call borrow_again"};
}

void Resource::allocate(Index bytes) {
    require_resizable();
    if (bytes == 0)
        throw Error{Errc::bad_argument, "create buffer", label_, "it would hold nothing"};
    transport_ = create_transport({bytes}, nullptr);
    spec_ = {bytes};
    glClearNamedBufferData(transport_->id(), GL_R8, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

void Resource::allocate(const gl::TextureShape& shape) {
    require_resizable();
    auto texture = std::make_unique<gl::Texture>(state_->context, shape, label_);
    zero(*texture);
    transport_ = create_transport({}, texture.get());
    texture_ = std::move(texture);
}

void Resource::borrow(std::shared_ptr<BorrowedObject> buffer, Index offset, Index bytes) {
    const BufferSpec spec{bytes, buffer.get(), offset};
    transport_ = create_transport(spec, nullptr);
    spec_ = spec;
    borrowed_ = std::move(buffer);
}

void Resource::borrow(std::shared_ptr<BorrowedObject> image) {
    auto texture = std::make_unique<gl::Texture>(
        gl::Object::borrow(state_->context, image->kind, image->id, label_), image->shape);
    transport_ = create_transport({}, texture.get());
    texture_ = std::move(texture);
    borrowed_ = std::move(image);
}

void Resource::update_route() {
    if (takes(choose_route(spec_, texture_.get()).route)) return;
    transport_->drain();
    std::unique_ptr<Transport> transport = create_transport(spec_, texture_.get());
    if (!texture_ && !borrowed_) {
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT); // The copy must see shaders' writes.
        glCopyNamedBufferSubData(transport_->id(), transport->id(), 0, 0, GLsizeiptr(spec_.bytes));
        gl::Fence{state_->context}.wait(); // The old memory is about to be freed.
    }
    transport_ = std::move(transport);
}

bool Resource::overlaps(const Resource& other) const {
    return borrowed_ && borrowed_ == other.borrowed_ &&
           spec_.offset < other.spec_.offset + other.spec_.bytes &&
           other.spec_.offset < spec_.offset + spec_.bytes;
}

void Resource::require_unmapped(std::string_view action) const {
    state_->context.require(action, label_);
    if (mapping || (borrowed_ && borrowed_->mapping))
        throw Error{Errc::still_mapped, action, label_,
                    fmt::format("{} is mapped for kernels; end the mapping's scope first",
                                mapping ? "it" : "its GL object")};
}

void Resource::require_unchanged(std::string_view action) const {
    if (const std::string_view change = borrowed_ ? borrowed_->change() : ""; !change.empty())
        throw Error{Errc::object_changed, action, label_,
                    fmt::format("GL object {} was {} after it was borrowed; call borrow_again",
                                borrowed_->id, change)};
}

void Resource::require_idle(std::string_view action) const {
    require_unmapped(action);
    require_unchanged(action);
}

void Resource::context_ending() noexcept {
    if (mapping) mapping->close_quietly();
    transport_.reset();
    texture_.reset();
    borrowed_.reset();
}

} // namespace baton::detail
