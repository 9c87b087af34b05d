#include <baton/io/jpeg_encoder.hpp>

#include <baton/compute/queue.hpp>
#include <baton/io/detail/photo/codecs.hpp>
#include <baton/io/internal/cuda/nvjpeg.hpp>
#include <kernels/io/drop_alpha.cuh>

#include <fmt/core.h>

namespace baton {
namespace {

/// As numbered APP2 segments. Empty unless it is for RGB.
std::string profile_segments(std::string_view profile) {
    constexpr Index most_each = 65519;
    constexpr std::string_view signature{"ICC_PROFILE\0", 12};
    if (detail::colour_space_of(profile) != "RGB ") return {};
    std::string segments;
    const Index count = divide_up(profile.size(), most_each);
    for (Index i = 0; i < count; ++i) {
        const std::string_view part = profile.substr(i * most_each, most_each);
        const Index length = part.size() + signature.size() + 4;
        segments += {'\xff', '\xe2', char(length >> 8), char(length)};
        segments.append(signature).append({char(i + 1), char(count)}).append(part);
    }
    return segments;
}

} // namespace

struct JpegEncoder::State {
    explicit State(const Queue& used) : queue(used.share()) {}

    Queue queue;
    detail::NvjpegEncoder nvjpeg{queue.cuda()};
    Buffer<Vec<Uint8, 3>> rgb{queue.device(), 0, "JPEG input"};
    Buffer<int> had_alpha{queue.device(), 1, "had alpha"};
};

JpegEncoder::JpegEncoder(const Queue& queue) {
    if (queue.device().backend() != Backend::cuda)
        throw Error{Errc::unavailable, "open nvJPEG", "", "kernels are running on the CPU"};
    state_ = std::make_shared<State>(queue);
}

std::optional<std::string> JpegEncoder::encode(const Buffer<Rgba8>& pixels, const ColourTags& tags,
                                               int quality) {
    const auto [width, height, depth] = pixels.extent();
    if (quality < 1 || quality > 100 || pixels.size() == 0 || depth > 1 ||
        std::max(width, height) > longest_side)
        throw Error{Errc::bad_argument, "encode a JPEG", "",
                    fmt::format("it takes a quality from 1 to 100, and 1 to {} pixels a side",
                                longest_side)};
    auto& [queue, nvjpeg, rgb, had_alpha] = *state_;
    if (rgb.size() < pixels.size()) rgb = {queue.device(), pixels.size(), rgb.label()};
    queue.zero(had_alpha);
    queue.launch(detail::drop_alpha, pixels.size(), pixels, rgb, had_alpha);
    if (queue.download(had_alpha)[0] != 0) return std::nullopt;

    std::string file = nvjpeg.encode(rgb.data(), {int(width), int(height)}, quality);
    // JFIF's segment must stay first.
    const Index first_end = file[3] == '\xe0' ? 4 + Index(Uint8(file[4]) << 8 | Uint8(file[5])) : 2;
    return std::move(file.insert(first_end, profile_segments(tags.profile)));
}

} // namespace baton
