// Makes JPEG files of pictures that lie on a GPU, with nvJPEG.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/io/photo.hpp>

namespace baton {

class JpegEncoder {
public:
    static constexpr Index longest_side = 65500;

    /// It works in `queue`. Throws `unavailable` on the CPU, or without the toolkit's nvJPEG.
    explicit JpegEncoder(const Queue& queue);

    /// What `encode_photo` gives for a colour photo, within rounding; or nothing if any pixel is
    /// not opaque. Row 0 is the top one. It waits for the queue.
    std::optional<std::string> encode(const Buffer<Rgba8>& pixels, const ColourTags& tags,
                                      int quality);

private:
    struct State;

    std::shared_ptr<State> state_;
};

} // namespace baton
