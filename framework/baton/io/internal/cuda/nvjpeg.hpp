// nvJPEG, opened at run time.
#pragma once

#include <baton/cuda/stream.hpp>
#include <baton/kernel/span.hpp>

#include <array>
#include <memory>

namespace baton::detail {

class Nvjpeg {
public:
    /// It works in `stream`, which must outlive it. Throws `unavailable`.
    explicit Nvjpeg(const cuda::Stream& stream, const Nvjpeg* sibling = nullptr);
    Nvjpeg(const Nvjpeg&) = delete;
    Nvjpeg& operator=(const Nvjpeg&) = delete;
    ~Nvjpeg();

    /// From tight rows of RGB in device memory, the top one first. It waits for the stream. From a
    /// quality of 90, colour keeps its full resolution.
    std::string encode(const void* rgb, IVec2 size, int quality);
    /// Into Y, Cb and Cr, each at the resolution that the file has. It waits for the stream.
    void decode(std::string_view file, const std::array<Span2<Uint8>, 3>& planes);

private:
    struct Library;
    struct Decoder;
    using Handle = std::unique_ptr<void, int (*)(void*)>;

    const cuda::Stream& stream_;
    std::unique_ptr<const Library> library_;
    std::shared_ptr<void> handle_; ///< Shared with siblings.
    Handle state_, parameters_;
    std::unique_ptr<Decoder> decoder_; ///< Made at its first use.
    int quality_ = 0;
};

} // namespace baton::detail
