#include <baton/interop/resource.hpp>

#include <baton/gl/api.hpp>
#include <baton/interop/open_mapping.hpp>

namespace baton::detail {

template <class Make> std::unique_ptr<Link> Resource::link_on_best_route(Make make) {
    try {
        return make(bridge_->route);
    } catch (const Error& error) {
        if (bridge_->route == Route::copy || error.code() != Errc::driver_failed) throw;
        bridge_->fall_back(error.what());
        return make(Route::copy);
    }
}

std::unique_ptr<Link> Resource::link_to(const BufferSpec& spec) {
    return link_on_best_route([&](Route route) {
        return route == Route::map
                   ? make_map_link(bridge_->context, bridge_->device, spec, label_)
                   : make_copy_link(bridge_->context, bridge_->device, spec, label_);
    });
}

std::unique_ptr<Link> Resource::link_to(const gl::Texture& texture) {
    return link_on_best_route([&](Route route) {
        return route == Route::map ? make_map_link(bridge_->device, texture)
                                   : make_copy_link(bridge_->device, texture);
    });
}

void Resource::allocate(const BufferSpec& spec) {
    require_idle(link_ ? "resize" : "create");
    if (spec.bytes == 0)
        throw Error{Errc::bad_argument, "create buffer", label_, "it would hold nothing"};
    link_ = link_to(spec);
    spec_ = spec;
    glClearNamedBufferData(link_->id(), GL_R8, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

void Resource::allocate(const gl::TextureShape& shape) {
    require_idle(link_ ? "resize" : "create");
    auto texture = std::make_unique<gl::Texture>(bridge_->context, shape, label_);
    const gl::Format format = gl::format_for(shape.format);
    if (shape.target != gl::Target::renderbuffer)
        for (int level = 0; level < shape.levels; ++level)
            glClearTexImage(texture->id(), level, format.layout, format.type, nullptr);
    link_ = link_to(*texture);
    texture_ = std::move(texture);
}

void Resource::follow_route() {
    if (link_->route() == bridge_->route) return;
    std::unique_ptr<Link> link = texture_ ? link_to(*texture_) : link_to(spec_);
    if (!texture_) {
        glCopyNamedBufferSubData(link_->id(), link->id(), 0, 0, GLsizeiptr(spec_.bytes));
        gl::Fence{bridge_->context}.wait(); // The old memory is about to go.
    }
    link_ = std::move(link);
}

void Resource::require_idle(std::string_view action) const {
    bridge_->context.require(action, label_);
    if (mapping)
        throw Error{Errc::still_mapped, action, label_,
                    "it is mapped for kernels; end the mapping's scope first"};
}

void Resource::context_ending() noexcept {
    if (mapping) mapping->close_quietly();
    link_.reset();
    texture_.reset();
}

} // namespace baton::detail
