#include <baton/io/jpeg_codec.hpp>

#include <baton/core/error.hpp>

namespace baton {

JpegCodec::JpegCodec(const Queue& /*queue*/, const JpegCodec* /*sibling*/) {
    throw Error{Errc::unavailable, "open nvJPEG", "", "Baton was built without CUDA"};
}

void JpegCodec::decode(const PlainJpeg& /*file*/, Buffer<Rgba8>& /*pixels*/) {}

std::optional<std::string> JpegCodec::encode(const Buffer<Rgba8>& /*pixels*/,
                                             const ColourTags& /*tags*/, int /*quality*/) {
    return std::nullopt;
}

} // namespace baton
