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

Choice Resource::choose_route(const BufferSpec& spec, const gl::Texture* texture) const {
    return bridge_->router.choose(
        intent_, label_,
        {texture ? staged_bytes(texture->shape()) : spec.bytes, texture != nullptr});
}

std::unique_ptr<Link> Resource::link_to(const BufferSpec& spec, const gl::Texture* texture) {
    while (true) {
        const Choice choice = choose_route(spec, texture);
        try {
            return texture ? make_link(choice, bridge_->device, *texture)
                           : make_link(choice, bridge_->context, bridge_->device, spec, label_);
        } catch (const Error& error) {
            const bool route_failed =
                error.code() == Errc::driver_failed || error.code() == Errc::gl_failed;
            if (!route_failed || !bridge_->router.give_up(choice.route, intent_, error.what()))
                throw;
        }
    }
}

void Resource::require_resizable() const {
    require_unmapped(link_ ? "resize" : "create");
    if (intent_.borrowed)
        throw Error{Errc::unsupported, "resize", label_,
                    "it is borrowed; resize it in GL, then call borrow_again"};
}

void Resource::allocate(Index bytes) {
    require_resizable();
    if (bytes == 0)
        throw Error{Errc::bad_argument, "create buffer", label_, "it would hold nothing"};
    link_ = link_to({bytes}, nullptr);
    spec_ = {bytes};
    glClearNamedBufferData(link_->id(), GL_R8, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

void Resource::allocate(const gl::TextureShape& shape) {
    require_resizable();
    auto texture = std::make_unique<gl::Texture>(bridge_->context, shape, label_);
    zero(*texture);
    link_ = link_to({}, texture.get());
    texture_ = std::move(texture);
}

void Resource::borrow(std::shared_ptr<Loan> buffer, Index offset, Index bytes) {
    const BufferSpec spec{bytes, buffer.get(), offset};
    link_ = link_to(spec, nullptr);
    spec_ = spec;
    loan_ = std::move(buffer);
}

void Resource::borrow(std::shared_ptr<Loan> image) {
    auto texture = std::make_unique<gl::Texture>(
        gl::Object::borrow(bridge_->context, image->kind, image->id, label_), image->shape);
    link_ = link_to({}, texture.get());
    texture_ = std::move(texture);
    loan_ = std::move(image);
}

void Resource::follow_route() {
    if (takes(choose_route(spec_, texture_.get()).route)) return;
    link_->drain();
    std::unique_ptr<Link> link = link_to(spec_, texture_.get());
    if (!texture_ && !loan_) {
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT); // For what shaders stored.
        glCopyNamedBufferSubData(link_->id(), link->id(), 0, 0, GLsizeiptr(spec_.bytes));
        gl::Fence{bridge_->context}.wait(); // The old memory is about to go.
    }
    link_ = std::move(link);
}

bool Resource::overlaps(const Resource& other) const {
    return loan_ && loan_ == other.loan_ && spec_.offset < other.spec_.offset + other.spec_.bytes &&
           other.spec_.offset < spec_.offset + spec_.bytes;
}

void Resource::require_unmapped(std::string_view action) const {
    bridge_->context.require(action, label_);
    if (mapping || (loan_ && loan_->mapping))
        throw Error{Errc::still_mapped, action, label_,
                    fmt::format("{} is mapped for kernels; end the mapping's scope first",
                                mapping ? "it" : "its GL object")};
}

void Resource::require_unchanged(std::string_view action) const {
    if (const std::string_view change = loan_ ? loan_->change() : ""; !change.empty())
        throw Error{Errc::object_changed, action, label_,
                    fmt::format("GL object {} was {} after it was borrowed; call borrow_again",
                                loan_->id, change)};
}

void Resource::require_idle(std::string_view action) const {
    require_unmapped(action);
    require_unchanged(action);
}

void Resource::context_ending() noexcept {
    if (mapping) mapping->close_quietly();
    link_.reset();
    texture_.reset();
    loan_.reset();
}

} // namespace baton::detail
