// What kernels and GL do with the data in a profiled frame. Each touches every byte, and counts the
// elements that differ from what the other wrote.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/diagnostics/profile/report.hpp>
#include <baton/gl/buffer.hpp>
#include <kernels/diagnostics/profile_pass.cuh>

#include <map>

namespace baton::profile {

/// Where kernels find a resource: in linear memory, or else in an image.
struct MappedResource {
    void* data = nullptr;
    detail::ImageStorage* image = nullptr;
};

class KernelWorkload {
public:
    /// Calibrates `stay_busy` to last `busy_us`.
    KernelWorkload(const Device& device, double busy_us);

    Queue& queue() { return queue_; }
    void pass(const Case& what, const MappedResource& mapped, PatternIds patterns);
    void stay_busy();
    /// Waits, and throws `wrong_result` unless every check since the last call passed.
    void verify(const Case& what);

private:
    Queue queue_;
    Buffer<CheckCounters> counters_;
    Uint32 checks_ = 0, rounds_ = 0;
};

/// The same for GL. It uses compute shaders, so that the speed of the rasteriser plays no part, and
/// changes the bindings of storage buffers 0 and 1 and of image 0.
class GlWorkload {
public:
    GlWorkload(const gl::Context& context, double busy_us);

    void pass(const Case& what, unsigned id, PatternIds patterns);
    void stay_busy() const;
    void verify(const Case& what);

private:
    /// For pixels of this many bytes; 0 is for buffers.
    const gl::Object& program_for(Index pixel_bytes);

    gl::Buffer counters_;
    std::map<Index, gl::Object> programs_;
    std::optional<gl::Object> busy_;
    Uint32 checks_ = 0, rounds_ = 0;
};

} // namespace baton::profile
