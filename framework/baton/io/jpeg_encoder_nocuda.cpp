#include <baton/io/jpeg_encoder.hpp>

#include <baton/core/error.hpp>

namespace baton {

JpegEncoder::JpegEncoder(const Queue& /*queue*/) {
    throw Error{Errc::unavailable, "open nvJPEG", "", "Baton was built without CUDA"};
}

std::optional<std::string> JpegEncoder::encode(const Buffer<Rgba8>& /*pixels*/,
                                               const ColourTags& /*tags*/, int /*quality*/) {
    return std::nullopt;
}

} // namespace baton
