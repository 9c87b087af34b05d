// Private to interop/: what a route does for one resource.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>
#include <baton/gl/texture.hpp>
#include <baton/interop/route.hpp>

#include <span>

namespace baton::detail {

class Loan;

struct BufferSpec {
    Index bytes = 0;
    /// The host's buffer, and where the bytes start in it. Null for one of our own.
    Loan* loan = nullptr;
    Index offset = 0;
};

/// How one mapping uses a resource.
struct Use {
    Access access = Access::read_write;
    std::vector<gl::Part> parts; ///< An image's. Empty for a buffer.

    bool reads() const { return access != Access::write; }
    bool writes() const { return access != Access::read; }
};

/// `lend` and `take_back` take each step for all links before the next, so that waits overlap.
class Link {
public:
    virtual ~Link() = default;

    virtual Route route() const = 0;
    /// The buffer or texture that GL should use now.
    virtual unsigned id() const = 0;
    /// The memory that it holds beyond one copy of the data.
    virtual Index extra_bytes() const { return 0; }
    /// By how many mappings GL is behind.
    virtual int lag() const { return 0; }
    virtual void drain() {}

    virtual void prepare(const Use& /*use*/) {}
    virtual void acquire(const Use& use, Queue& queue) = 0;
    virtual void release(const Use& /*use*/, Queue& /*queue*/) {}
    virtual void hand_back(const Use& /*use*/, Queue& /*queue*/) {}

    // Between acquire and release: a buffer's address, or a part of an image.
    virtual void* data() { return nullptr; }
    virtual ImageStorage* image(gl::Part /*part*/) { return nullptr; }
};

/// One link's part in a mapping.
struct Turn {
    Link* link;
    Use use;
};

/// `prepare`, one map for all that take the map route, then `acquire`.
void lend(std::span<const Turn> turns, Queue& queue, std::string_view label);
/// `release`, one unmap, then `hand_back`.
void take_back(std::span<const Turn> turns, Queue& queue, std::string_view label);

/// What a frame hands over, as far as a route's speed depends on it.
struct Load {
    Index bytes = 4 << 20;
    bool is_image = false;

    auto operator<=>(const Load&) const = default;
};

/// A route, and how many allocations its ring has if it is `export`.
struct Choice {
    Route route;
    int ring_depth = 0;
};

std::unique_ptr<Link> make_link(Choice choice, const gl::Context& context, const Device& device,
                                const BufferSpec& spec, const std::string& label);
std::unique_ptr<Link> make_link(Choice choice, const Device& device, const gl::Texture& texture);

std::unique_ptr<Link> make_copy_link(const gl::Context& context, const Device& device,
                                     const BufferSpec& spec, const std::string& label);
std::unique_ptr<Link> make_copy_link(const Device& device, const gl::Texture& texture);

// The rest needs CUDA. In a build without it they find nothing, do nothing or throw `unavailable`.

/// Lets the device copy to host memory at the speed of the bus. Null where that cannot be had.
Allocation page_lock(const Device& device, void* data, Index bytes);

std::unique_ptr<Link> make_map_link(const gl::Context& context, const Device& device,
                                    const BufferSpec& spec, const std::string& label);
std::unique_ptr<Link> make_map_link(const Device& device, const gl::Texture& texture);
std::unique_ptr<Link> make_export_link(const gl::Context& context, const Device& device,
                                       Index bytes, int ring_depth, const std::string& label);
std::unique_ptr<Link> make_export_link(const Device& device, const gl::Texture& texture,
                                       int ring_depth);
/// One driver call for all, since its cost hardly depends on how many there are.
void map_together(std::span<const Turn> turns, Queue& queue, std::string_view label);
void unmap_together(std::span<const Turn> turns, Queue& queue, std::string_view label);

} // namespace baton::detail
