// Private to the profiler: what kernels and GL do with the data in a frame. Each touches every
// byte, and counts those that are not what the other side sent.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/diagnostics/profile/report.hpp>
#include <baton/gl/buffer.hpp>
#include <kernels/diagnostics/profile_pass.cuh>

#include <map>

namespace baton::profile {

/// Where kernels find a resource: in linear memory, or else in an image.
struct Lent {
    void* data = nullptr;
    detail::ImageStorage* image = nullptr;
};

class KernelSide {
public:
    /// Finds out how much work lasts `busy_us`.
    KernelSide(const Device& device, double busy_us);

    Queue& queue() { return queue_; }
    void pass(const Case& what, const Lent& lent, Stamps stamps);
    void stay_busy();
    /// Waits, and throws `wrong_result` unless every check since the last call was met.
    void verify(const Case& what);

private:
    Queue queue_;
    Buffer<Tally> tally_;
    Uint32 checks_ = 0, rounds_ = 0;
};

/// The same for GL. It uses compute shaders, so that the speed of the rasteriser plays no part, and
/// changes the bindings of storage buffers 0 and 1 and of image 0.
class GlSide {
public:
    GlSide(const gl::Context& context, double busy_us);

    void pass(const Case& what, unsigned id, Stamps stamps);
    void stay_busy() const;
    void verify(const Case& what);

private:
    /// For pixels of this many bytes; 0 is for buffers.
    const gl::Object& program_for(Index pixel_bytes);

    gl::Buffer tally_;
    std::map<Index, gl::Object> programs_;
    std::optional<gl::Object> busy_;
    Uint32 checks_ = 0, rounds_ = 0;
};

} // namespace baton::profile
