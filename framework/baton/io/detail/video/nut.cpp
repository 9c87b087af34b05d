#include <baton/io/detail/video/nut.hpp>

#include <fmt/core.h>

namespace baton::detail {
namespace {

/// Seven bits to a byte, the most significant first. All but the last byte have the top bit set.
std::string numbers(std::initializer_list<Uint64> values) {
    std::string bytes;
    for (const Uint64 value : values) {
        for (int shift = 63; shift > 0; shift -= 7)
            if (value >> shift != 0) bytes += char(value >> shift | 0x80);
        bytes += char(value & 0x7f);
    }
    return bytes;
}

std::string counted(std::string_view text) {
    return numbers({text.size()}).append(text);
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
    return std::string{start_code} + counted(with_checksum(body));
}

} // namespace

std::string nut_heading(const VideoFormat& format, Uint64 ticks_a_second) {
    constexpr Uint64 version = 3, streams = 1, sync_distance = 65536;
    constexpr Uint64 frame_flags = 1 | 8 | 32 | 64; // A key frame, with time, size and checksum.
    const std::string file = numbers({version, streams, sync_distance}) +
                             numbers({1, 1, ticks_a_second}) +               // One unit of time.
                             numbers({frame_flags, 6, 0, 1, 0, 0, 0, 255}) + // For all 255 codes.
                             numbers({0});       // No frames have their first bytes left out.
    const std::string stream = numbers({0, 0}) + // The first stream is video.
                               counted(format.bits > 8 ? "RBA\x40" : "RGBA") +
                               numbers({0, 0, 0, 0, 0, 0}) + // Whole times; no delay or extras.
                               numbers({format.extent.width, format.extent.height, 0, 0, 0});
    const std::string rate = numbers({1, 0, 0, 0, 1}) + // One fact about all of that stream,
                             counted("r_frame_rate") + numbers({2}) + // which is text.
                             counted(fmt::format("{}/{}", format.rate.over, format.rate.under));
    return std::string{"nut/multimedia container"} + '\0' +
           packet("NM\x7a\x56\x1f\x5f\x04\xad", file) +
           packet("NS\x11\x40\x5b\xf2\xf9\xdb", stream) +
           packet("NI\xab\x68\xb5\x96\xba\x78", rate);
}

std::string nut_frame_heading(Uint64 ticks, Index frame_bytes) {
    // A point to synchronise on, then code 0. A time given whole is stored as one more.
    return packet("NK\xe4\xad\xee\xca\x45\x69", numbers({ticks, 0})) +
           with_checksum(numbers({0, ticks + 1, frame_bytes}));
}

} // namespace baton::detail
