#include <baton/io/jpeg_codec.hpp>

#include <baton/compute/queue.hpp>
#include <baton/io/detail/photo/codecs.hpp>
#include <baton/io/internal/cuda/nvjpeg.hpp>
#include <kernels/io/jpeg.cuh>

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

struct JpegCodec::State {
    State(const Queue& used, const detail::Nvjpeg* sibling)
        : queue(used.share()), nvjpeg(queue.cuda(), sibling) {}

    Queue queue;
    detail::Nvjpeg nvjpeg;
    Buffer<Uint8> samples{queue.device(), 0, "JPEG samples"};
    Buffer<int> had_alpha{queue.device(), 1, "had alpha"};

    Uint8* three_samples_each(Index pixels) {
        if (samples.size() < 3 * pixels) samples = {queue.device(), 3 * pixels, samples.label()};
        return samples.data();
    }
};

JpegCodec::JpegCodec(const Queue& queue, const JpegCodec* sibling) {
    if (queue.device().backend() != Backend::cuda)
        throw Error{Errc::unavailable, "open nvJPEG", "", "kernels are running on the CPU"};
    state_ = std::make_shared<State>(queue, sibling ? &sibling->state_->nvjpeg : nullptr);
}

void JpegCodec::decode(const PlainJpeg& file, Buffer<Rgba8>& pixels) {
    const IVec2 size = file.size_, step = file.chroma_step_, chroma = (size + step - 1) / step;
    if (pixels.extent() != file.extent())
        pixels = {state_->queue.device(), file.extent(), pixels.label()};
    const Index count = pixels.size();
    Uint8* const samples = state_->three_samples_each(count);
    const std::array<Span2<Uint8>, 3> planes{
        {{samples, size}, {samples + count, chroma}, {samples + 2 * count, chroma}}};
    state_->nvjpeg.decode(file.bytes_, planes);
    state_->queue.launch(detail::join_planes, size, planes[0], planes[1], planes[2], step,
                         detail::Orientation{file.orientation_}, pixels);
}

std::optional<std::string> JpegCodec::encode(const Buffer<Rgba8>& pixels, const ColourTags& tags,
                                             int quality) {
    const auto [width, height, depth] = pixels.extent();
    if (quality < 1 || quality > 100 || pixels.size() == 0 || depth > 1 ||
        std::max(width, height) > longest_side)
        throw Error{Errc::bad_argument, "encode a JPEG", "",
                    fmt::format("it takes a quality from 1 to 100, and 1 to {} pixels a side",
                                longest_side)};
    auto& [queue, nvjpeg, samples, had_alpha] = *state_;
    const Span rgb{reinterpret_cast<Vec<Uint8, 3>*>(state_->three_samples_each(pixels.size())),
                   pixels.size()};
    queue.zero(had_alpha);
    queue.launch(detail::drop_alpha, pixels.size(), pixels, rgb, had_alpha);
    if (queue.download(had_alpha)[0] != 0) return std::nullopt;

    std::string file = nvjpeg.encode(rgb.data(), {int(width), int(height)}, quality);
    // JFIF's segment must stay first.
    const Index first_end = file[3] == '\xe0' ? 4 + Index(Uint8(file[4]) << 8 | Uint8(file[5])) : 2;
    return std::move(file.insert(first_end, profile_segments(tags.profile)));
}

} // namespace baton
