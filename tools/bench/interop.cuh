#pragma once

#include <baton/kernel.hpp>

namespace baton::tools {

/// The test pattern's 32-bit word at an index. The factor is odd, so no two indices get the same.
BATON_FN Uint32 frame_word(Index index, Uint32 frame) {
    return Uint32(index) * 2654435761u + frame;
}

BATON_FN Vec<Uint32, 4> frame_words(Index i, Uint32 frame) {
    return {frame_word(4 * i, frame), frame_word(4 * i + 1, frame), frame_word(4 * i + 2, frame),
            frame_word(4 * i + 3, frame)};
}

BATON_KERNEL(fill_words, Index i, Vec<Uint32, 4>* words, Uint32 frame) {
    words[i] = frame_words(i, frame);
}

BATON_KERNEL(fill_pixels, Index2 at, Surface<Rgba8> image, Uint32 frame) {
    const Uint32 word = frame_word(Index(at.y) * Index(image.size().x) + Index(at.x), frame);
    const Vec4 bytes{float(word & 255), float(word >> 8 & 255), float(word >> 16 & 255),
                     float(word >> 24)};
    image.write(at, bytes * (1.0f / 255));
}

BATON_KERNEL(take_pixels, Index2 at, Surface<const Rgba8> image, Span2<Rgba8> pixels) {
    pixels[at] = Rgba8(image.read(at));
}

} // namespace baton::tools
