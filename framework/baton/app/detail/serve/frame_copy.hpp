// A copy of a finished frame, which another thread can encode.
#pragma once

#include <baton/app/detail/serve/flow_control.hpp>
#include <baton/compute/queue.hpp>
#include <baton/gl/framebuffer.hpp>
#include <baton/interop/interop.hpp>

namespace baton::detail {

struct FrameInfo {
    Uint32 number = 0;
    double began_us = 0;
    double interval_us = 0; ///< Since the frame before it began.
    double input_us = 0;    ///< It has taken all the input that came before this.
    int resizes =
        0; ///< Before it. Each gives the picture another texture, perhaps under the same name.
};

/// It is in host memory, and libjpeg-turbo encodes it.
class FrameCopy {
public:
    FrameCopy() = default;
    FrameCopy(const FrameCopy&) = delete;
    FrameCopy& operator=(const FrameCopy&) = delete;
    virtual ~FrameCopy() = default;

    /// On GL's thread, after `info` is set. The other calls are for any one thread, which starts
    /// with `compare_with`.
    virtual void fill(const gl::Framebuffer& picture);
    /// Starts to compare it with a copy from the same `make_frame_copies`.
    virtual void compare_with(FrameCopy& other);
    /// Waits for the result.
    virtual bool is_same() { return is_same_; }
    virtual std::string jpeg(JpegLevel level);
    /// Rows count from the top.
    std::string png(int top, int rows);

    IVec2 size{};
    FrameInfo info;

protected:
    /// Makes `pixels_` hold the frame.
    virtual void download() {}

    std::vector<Rgba8> pixels_;
    bool is_same_ = false;
};

/// One is being filled, one waits, and the encoder compares the other two.
using FrameCopies = std::array<std::unique_ptr<FrameCopy>, 4>;

/// On the GPU, with nvJPEG, if GL runs there too. Else on the host.
FrameCopies make_frame_copies(const Interop& interop, Queue& queue, const Notify& notify);
/// Throws `unavailable` without nvJPEG.
FrameCopies make_gpu_frame_copies(const Interop& interop, Queue& queue);

} // namespace baton::detail
