// Between JPEG files and pictures that lie on a GPU, with nvJPEG.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/io/photo.hpp>

namespace baton {

/// A large, undamaged JPEG of the kind that cameras write, not yet decoded.
class PlainJpeg {
public:
    /// Nothing for any other file, which is one for `read_photo`. nvJPEG does not notice damage, so
    /// this has libjpeg read all of the file's codes.
    static std::optional<PlainJpeg> read(const Path& path);

    /// Once it is upright.
    Extent extent() const { return extent_; }
    const ColourTags& tags() const { return tags_; }

private:
    friend class JpegCodec;
    PlainJpeg() = default;

    std::string bytes_;
    Extent extent_;
    IVec2 size_{}, chroma_step_{}; ///< As it is stored.
    int orientation_ = 1;
    ColourTags tags_;
};

class JpegCodec {
public:
    static constexpr Index longest_side = 65500;
    /// For a smaller picture, opening nvJPEG would cost more than it saves.
    static constexpr Index least_pixels = 1 << 20;

    /// It works in `queue`. Throws `unavailable` on the CPU, or without the toolkit's nvJPEG.
    /// The first takes a third of a second to open; a `sibling` on the same device spares that.
    explicit JpegCodec(const Queue& queue, const JpegCodec* sibling = nullptr);

    /// What `read_photo` gives, within rounding. `pixels` is replaced if its size differs.
    void decode(const PlainJpeg& file, Buffer<Rgba8>& pixels);

    /// What `encode_photo` gives for a colour photo, within rounding; or nothing if any pixel is
    /// not opaque. Row 0 is the top one. It waits for the queue.
    std::optional<std::string> encode(const Buffer<Rgba8>& pixels, const ColourTags& tags,
                                      int quality);

private:
    struct State;

    std::shared_ptr<State> state_;
};

} // namespace baton
