// The baseline for Baton's times: sharing by bare driver calls, as NVIDIA's samples do it.
#pragma once

#include <baton/compute/queue.hpp>
#include <baton/diagnostics/profile/direction.hpp>
#include <baton/gl/context.hpp>

namespace baton::profile {

/// Kernels always see linear memory, with tightly packed rows.
///
///     route   resource   to GL                           from GL
///     map     buffer     map and unmap it by itself      the same
///     map     texture    map a pixel buffer, upload it   map it, copy it to linear memory
///     copy    buffer     download, glBufferSubData       glGetBufferSubData, upload
///     copy    texture    download, glTexSubImage2D       glGetTexImage, upload
///
/// Downloads and uploads go through pinned host memory. Both ways, a mapped texture is copied out
/// and back.
struct BareOptions {
    Route route = Route::map;
    Direction direction = Direction::to_gl;
    Extent extent;                     ///< A buffer's bytes, or a texture's pixels.
    std::optional<PixelFormat> format; ///< Left empty: a buffer.
    bool together = false;             ///< `BareFrames` maps all its buffers in one call.

    Index bytes() const { return extent.count() * (format ? format->bytes() : 1); }
};

/// One GL buffer or texture, and the calls that pass it to kernels and back.
class Bare {
public:
    virtual ~Bare() = default;

    /// GL's name for the buffer or texture.
    virtual unsigned id() const = 0;
    /// Memory beyond one copy of the data.
    virtual Index extra_bytes() const = 0;
    /// The device's address of the data, for kernels in the queue until `release`.
    virtual void* acquire() = 0;
    virtual void release() = 0;
};

/// `copy` works on the CPU too. Throws `unavailable` where `map` cannot work, and for `export`.
std::unique_ptr<Bare> make_bare(const gl::Context& context, const Queue& queue,
                                const BareOptions& options);

/// Frames that hand several resources over.
class BareFrames {
public:
    using Compute = std::function<void(void* data, Index resource)>;
    using Draw = std::function<void(unsigned id, Index resource)>;

    BareFrames(const gl::Context& context, const Queue& queue, const BareOptions& options,
               Index count = 1);

    /// Passes each resource to `compute`, which launches in the queue, then calls `draw` for each,
    /// and flushes. From GL, the draws come first. It waits no more than the calls themselves do.
    void frame(const Compute& compute, const Draw& draw) const;

    Bare& operator[](Index resource) const { return *resources_.at(resource); }

private:
    Direction direction_;
    std::vector<std::unique_ptr<Bare>> resources_;
};

} // namespace baton::profile
