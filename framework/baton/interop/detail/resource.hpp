// Private to interop/: the state of one shared buffer or image.
#pragma once

#include <baton/interop/detail/interop_state.hpp>

namespace baton::detail {

class OpenMapping;

class Resource final : public gl::Dependent {
public:
    Resource(std::shared_ptr<Bridge> bridge, std::string label, const Intent& intent)
        : bridge_(std::move(bridge)), label_(std::move(label)), intent_(intent) {}

    // Each gives it other storage. If that fails, it keeps the old.
    void allocate(Index bytes);
    void allocate(const gl::TextureShape& shape);
    void borrow(std::shared_ptr<Loan> buffer, Index offset, Index bytes);
    void borrow(std::shared_ptr<Loan> image);
    /// Moves to the route that the router now chooses, with its contents.
    void follow_route();

    /// Throws unless it is unmapped, and this is its context's thread.
    void require_unmapped(std::string_view action) const;
    /// Throws unless GL may use it now.
    void require_idle(std::string_view action) const;
    /// Throws `object_changed` if it is borrowed and no longer as it was.
    void require_unchanged(std::string_view action) const;
    void context_ending() noexcept override;

    const std::shared_ptr<Bridge>& bridge() const { return bridge_; }
    const std::string& label() const { return label_; }
    const Intent& intent() const { return intent_; }
    Link& link() const { return *link_; }
    bool takes(Route route) const { return link_ && link_->route() == route; }
    Index offset() const { return spec_.offset; }
    /// Whether both are ranges of one borrowed buffer, with a byte in common.
    bool overlaps(const Resource& other) const;
    /// Null for a buffer.
    const gl::Texture* texture() const { return texture_.get(); }
    /// Null unless it is borrowed.
    Loan* loan() const { return loan_.get(); }

    /// The mapping that holds it, if any.
    OpenMapping* mapping = nullptr;
    bool mapped_lately = false;
    /// The mip levels that an image was made with. It has fewer while it is too small for them.
    int wanted_levels = 1;

private:
    void require_resizable() const;
    Choice choose_route(const BufferSpec& spec, const gl::Texture* texture) const;
    std::unique_ptr<Link> link_to(const BufferSpec& spec, const gl::Texture* texture);

    std::shared_ptr<Bridge> bridge_;
    std::string label_;
    Intent intent_;
    BufferSpec spec_;
    // In this order, so that each ends before what it stands on.
    std::shared_ptr<Loan> loan_;
    std::unique_ptr<gl::Texture> texture_;
    std::unique_ptr<Link> link_;
};

} // namespace baton::detail
