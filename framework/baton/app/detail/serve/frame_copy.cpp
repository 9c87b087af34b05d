#include <baton/app/detail/serve/frame_copy.hpp>

#include <baton/io/photo.hpp>
#include <kernels/app/jpeg_input.cuh>

#include <cstring>

namespace baton::detail {
namespace {

Photo photo_of_rows(Span2<const Rgba8> frame, int halves, int top, int rows) {
    const int width = shrunk_size(frame.size(), halves).x;
    std::vector<Rgba8> pixels(Index(width) * Index(rows));
    auto next = pixels.begin();
    for (int y = top; y < top + rows; ++y)
        for (int x = 0; x < width; ++x) {
            // A constant lets the compiler drop the loops of the usual case.
            const auto [red, green, blue] =
                halves == 2 ? shrunk_pixel(frame, {x, y}, 2) : shrunk_pixel(frame, {x, y}, halves);
            *next++ = bits_as<Rgba8>(Vec<Uint8, 4>{red, green, blue, 255});
        }
    return {{width, rows}, std::move(pixels)};
}

} // namespace

void FrameCopy::fill(const gl::Framebuffer& picture) {
    size = picture.size();
    pixels_.resize(Extent{size}.count());
    picture.colour().download({}, pixels_.data());
}

void FrameCopy::compare_with(FrameCopy& other) {
    is_same_ = size == other.size && std::memcmp(pixels_.data(), other.pixels_.data(),
                                                 pixels_.size() * sizeof(Rgba8)) == 0;
}

std::string FrameCopy::jpeg(JpegLevel level) {
    const int rows = shrunk_size(size, level.halves).y;
    return encode_photo(photo_of_rows({pixels_.data(), size}, level.halves, 0, rows),
                        FileKind::jpeg, level.quality);
}

std::string FrameCopy::png(int top, int rows) {
    download();
    return encode_photo(photo_of_rows({pixels_.data(), size}, 2, top, rows), FileKind::png);
}

FrameCopies make_frame_copies(const Interop& interop, Queue& queue, const Notify& notify) {
    if (!interop.obstacle(Route::map)) try {
            return make_gpu_frame_copies(interop, queue);
        } catch (const Error& error) {
            if (error.code() != Errc::unavailable) throw;
            notify(std::string{"encoding on the CPU, which is slower: "} + error.what());
        }
    FrameCopies copies;
    for (auto& copy : copies) copy = std::make_unique<FrameCopy>();
    return copies;
}

} // namespace baton::detail
