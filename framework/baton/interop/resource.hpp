// Private to interop/: the state of one shared buffer or image.
#pragma once

#include <baton/interop/bridge.hpp>
#include <baton/interop/link.hpp>

namespace baton::detail {

class OpenMapping;

class Resource final : public gl::Dependent {
public:
    Resource(std::shared_ptr<Bridge> bridge, std::string label)
        : bridge_(std::move(bridge)), label_(std::move(label)) {}

    /// Gives it new storage. If that fails, it keeps the old.
    void allocate(const BufferSpec& spec);
    void allocate(const gl::TextureShape& shape);
    /// Moves to the bridge's route, with its contents.
    void follow_route();

    /// Throws unless GL may use it now.
    void require_idle(std::string_view action) const;
    void context_ending() noexcept override;

    const std::shared_ptr<Bridge>& bridge() const { return bridge_; }
    const std::string& label() const { return label_; }
    Link& link() const { return *link_; }
    /// Null for a buffer.
    const gl::Texture* texture() const { return texture_.get(); }

    /// The mapping that holds it, if any.
    OpenMapping* mapping = nullptr;

private:
    template <class Make> std::unique_ptr<Link> link_on_best_route(Make make);
    std::unique_ptr<Link> link_to(const BufferSpec& spec);
    std::unique_ptr<Link> link_to(const gl::Texture& texture);

    std::shared_ptr<Bridge> bridge_;
    std::string label_;
    BufferSpec spec_;
    std::unique_ptr<gl::Texture> texture_;
    std::unique_ptr<Link> link_; // Ends before the texture does.
};

} // namespace baton::detail
