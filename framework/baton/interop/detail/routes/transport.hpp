// The interface that each route implements, to move one resource between kernels and GL.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>
#include <baton/gl/texture.hpp>
#include <baton/interop/route.hpp>

#include <span>

namespace baton::detail {

class BorrowedObject;

struct BufferSpec {
    Index bytes = 0;
    /// The host's buffer, and where the bytes start in it. Null for one of our own.
    BorrowedObject* borrowed = nullptr;
    Index offset = 0;
};

/// How one mapping uses a resource.
struct Use {
    Access access = Access::read_write;
    std::vector<gl::Part> parts; ///< Empty for a buffer.

    bool reads() const { return access != Access::write; }
    bool writes() const { return access != Access::read; }
};

/// One resource on one route. `acquire_all` and `release_all` run each step on all transports
/// before the next step, so that their waits overlap.
class Transport {
public:
    virtual ~Transport() = default;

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
    virtual void finish(const Use& /*use*/, Queue& /*queue*/) {}

    // Between acquire and release: a buffer's address, or a part of an image.
    virtual void* data() { return nullptr; }
    virtual ImageStorage* image(gl::Part /*part*/) { return nullptr; }
};

/// One resource of a mapping: its transport, and how it is used.
struct Transfer {
    Transport* transport;
    Use use;
};

/// Passes the resources to kernels: `prepare`, one map for all on the map route, then `acquire`.
void acquire_all(std::span<const Transfer> transfers, Queue& queue, std::string_view label);
/// Passes them back to GL: `release`, one unmap, then `finish`.
void release_all(std::span<const Transfer> transfers, Queue& queue, std::string_view label);

/// The size and kind of the data that a frame transfers, on which a route's speed depends.
struct Payload {
    Index bytes = 4 << 20;
    bool is_image = false;

    auto operator<=>(const Payload&) const = default;
};

/// A route and, for `export`, the depth of its ring.
struct RouteChoice {
    Route route;
    int ring_depth = 0;
};

std::unique_ptr<Transport> make_transport(RouteChoice choice, const gl::Context& context,
                                          const Device& device, const BufferSpec& spec,
                                          const std::string& label);
std::unique_ptr<Transport> make_transport(RouteChoice choice, const Device& device,
                                          const gl::Texture& texture);

std::unique_ptr<Transport> make_copy_transport(const gl::Context& context, const Device& device,
                                               const BufferSpec& spec, const std::string& label);
std::unique_ptr<Transport> make_copy_transport(const Device& device, const gl::Texture& texture);

// The rest need CUDA. In a build without it they return null, do nothing or throw `unavailable`.

/// Pins host memory, so that the device copies to it at the speed of the bus. Null if it cannot.
Allocation page_lock(const Device& device, void* data, Index bytes);

std::unique_ptr<Transport> make_map_transport(const gl::Context& context, const Device& device,
                                              const BufferSpec& spec, const std::string& label);
std::unique_ptr<Transport> make_map_transport(const Device& device, const gl::Texture& texture);
std::unique_ptr<Transport> make_export_transport(const gl::Context& context, const Device& device,
                                                 Index bytes, int ring_depth,
                                                 const std::string& label);
std::unique_ptr<Transport> make_export_transport(const Device& device, const gl::Texture& texture,
                                                 int ring_depth);
/// One driver call for all, since its cost hardly depends on how many there are.
void map_together(std::span<const Transfer> transfers, Queue& queue, std::string_view label);
void unmap_together(std::span<const Transfer> transfers, Queue& queue, std::string_view label);

} // namespace baton::detail
