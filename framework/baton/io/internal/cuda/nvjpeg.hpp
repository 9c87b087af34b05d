// nvJPEG's encoder, opened at run time.
#pragma once

#include <baton/cuda/stream.hpp>
#include <baton/kernel/vector.hpp>

#include <memory>

namespace baton::detail {

class NvjpegEncoder {
public:
    /// It works in `stream`, which must outlive it. Throws `unavailable`.
    explicit NvjpegEncoder(const cuda::Stream& stream);
    NvjpegEncoder(const NvjpegEncoder&) = delete;
    NvjpegEncoder& operator=(const NvjpegEncoder&) = delete;
    ~NvjpegEncoder();

    /// From tight rows of RGB in device memory, the top one first. It waits for the stream. From a
    /// quality of 90, colour keeps its full resolution.
    std::string encode(const void* rgb, IVec2 size, int quality);

private:
    struct Library;
    using Handle = std::unique_ptr<void, int (*)(void*)>;

    const cuda::Stream& stream_;
    std::unique_ptr<const Library> library_;
    Handle handle_, state_, parameters_;
    int quality_ = 0;
};

} // namespace baton::detail
