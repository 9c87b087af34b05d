// The state of one shared buffer or image.
#pragma once

#include <baton/interop/detail/interop_state.hpp>

namespace baton::detail {

class OpenMapping;

class Resource final : public gl::Dependent {
public:
    Resource(std::shared_ptr<InteropState> state, std::string label, const ResourceOptions& options)
        : state_(std::move(state)), label_(std::move(label)), options_(options) {}

    // Each of these replaces the storage. On failure, the old storage is kept.
    void allocate(Index bytes);
    void allocate(const gl::TextureShape& shape);
    void borrow(std::shared_ptr<BorrowedObject> buffer, Index offset, Index bytes);
    void borrow(std::shared_ptr<BorrowedObject> image);
    /// Moves to the route that the router now chooses, with its contents.
    void update_route();

    /// Throws unless it is unmapped, and this is its context's thread.
    void require_unmapped(std::string_view action) const;
    /// Throws unless GL may use it now.
    void require_idle(std::string_view action) const;
    /// Throws `object_changed` if it is borrowed and no longer as it was.
    void require_unchanged(std::string_view action) const;
    void context_ending() noexcept override;

    const std::shared_ptr<InteropState>& state() const { return state_; }
    const std::string& label() const { return label_; }
    const ResourceOptions& options() const { return options_; }
    Transport& transport() const { return *transport_; }
    bool takes(Route route) const { return transport_ && transport_->route() == route; }
    Index offset() const { return spec_.offset; }
    /// Whether both are ranges of one borrowed buffer, with a byte in common.
    bool overlaps(const Resource& other) const;
    /// Null for a buffer.
    const gl::Texture* texture() const { return texture_.get(); }
    /// Null unless it is borrowed.
    BorrowedObject* borrowed() const { return borrowed_.get(); }

    /// The mapping that holds it, if any.
    OpenMapping* mapping = nullptr;
    bool recently_mapped = false;
    /// The mip levels that an image was made with. It has fewer while it is too small for them.
    int wanted_levels = 1;

private:
    void require_resizable() const;
    RouteChoice choose_route(const BufferSpec& spec, const gl::Texture* texture) const;
    std::unique_ptr<Transport> create_transport(const BufferSpec& spec, const gl::Texture* texture);

    std::shared_ptr<InteropState> state_;
    std::string label_;
    ResourceOptions options_;
    BufferSpec spec_;
    // In this order, so that each is destroyed before what it depends on.
    std::shared_ptr<BorrowedObject> borrowed_;
    std::unique_ptr<gl::Texture> texture_;
    std::unique_ptr<Transport> transport_;
};

} // namespace baton::detail
