#include <baton/io/detail/video/nut.hpp>

#include <fmt/core.h>

namespace baton::detail {
namespace {

/// Variable-length integers: seven bits to a byte, the most significant first. All but the last
/// byte have the top bit set.
std::string varints(std::initializer_list<Uint64> values) {
    std::string bytes;
    for (const Uint64 value : values) {
        for (int shift = 63; shift > 0; shift -= 7)
            if (value >> shift != 0) bytes += char(value >> shift | 0x80);
        bytes += char(value & 0x7f);
    }
    return bytes;
}

std::string length_prefixed(std::string_view text) {
    return varints({text.size()}).append(text);
}

std::string with_checksum(std::string bytes) {
    Uint32 sum = 0;
    for (const char byte : bytes) {
        sum ^= Uint32{Uint8(byte)} << 24;
        for (int bit = 0; bit < 8; ++bit) sum = sum << 1 ^ (sum >> 31) * 0x04c11db7;
    }
    for (int shift = 24; shift >= 0; shift -= 8) bytes += char(sum >> shift);
    return bytes;
}

std::string packet(std::string_view start_code, const std::string& body) {
    return std::string{start_code} + length_prefixed(with_checksum(body));
}

} // namespace

std::string nut_header(const VideoFormat& format, Uint64 ticks_per_second) {
    constexpr Uint64 version = 3, streams = 1, sync_distance = 65536;
    constexpr Uint64 frame_flags = 1 | 8 | 32 | 64; // A key frame, with time, size and checksum.
    const std::string file = varints({version, streams, sync_distance}) +
                             varints({1, 1, ticks_per_second}) +             // One time base.
                             varints({frame_flags, 6, 0, 1, 0, 0, 0, 255}) + // For all 255 codes.
                             varints({0});                                   // No elision headers.
    const std::string stream = varints({0, 0}) + // The first stream is video.
                               length_prefixed(format.bits > 8 ? "RBA\x40" : "RGBA") +
                               varints({0, 0, 0, 0, 0, 0}) + // Full times; no delay or extras.
                               varints({format.extent.width, format.extent.height, 0, 0, 0});
    const std::string rate =
        varints({1, 0, 0, 0, 1}) +                       // One tag for the whole stream,
        length_prefixed("r_frame_rate") + varints({2}) + // which is text.
        length_prefixed(fmt::format("{}/{}", format.rate.over, format.rate.under));
    return std::string{"nut/multimedia container"} + '\0' +
           packet("NM\x7a\x56\x1f\x5f\x04\xad", file) +
           packet("NS\x11\x40\x5b\xf2\xf9\xdb", stream) +
           packet("NI\xab\x68\xb5\x96\xba\x78", rate);
}

std::string nut_frame_header(Uint64 ticks, Index frame_bytes) {
    // A syncpoint, then a frame with code 0. A full timestamp is stored plus one.
    return packet("NK\xe4\xad\xee\xca\x45\x69", varints({ticks, 0})) +
           with_checksum(varints({0, ticks + 1, frame_bytes}));
}

} // namespace baton::detail
