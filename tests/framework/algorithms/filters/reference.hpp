// Each filter as its definition reads, in double precision, and pictures to try them on.
#pragma once

#include <baton/algorithms/filters.hpp>

#include <gtest/gtest.h>

namespace baton::test {

/// Levels from 0 to 255, with fractions where they are 16-bit or not yet rounded.
struct Levels {
    int width, height;
    bool deep = false;
    std::vector<DVec4> pixels = std::vector<DVec4>(Index(width) * Index(height));

    /// The nearest pixel within the picture.
    const DVec4& operator()(int x, int y) const {
        return pixels[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
    }
    Extent extent() const { return {Index(width), Index(height)}; }
};

enum class Alpha { opaque, mixed };

/// Patches of noise, of faint noise, of black and white, and of flat colour with specks. Mixed
/// alpha has patches that are opaque, clear, nearly clear and random.
Levels random_levels(int width, int height, bool deep, Alpha alpha, unsigned seed);

Levels reference(const Filter& filter, const Levels& from);

template <class Pixel> Buffer<Pixel> upload(Queue& queue, const Levels& levels) {
    std::vector<Pixel> pixels;
    pixels.reserve(levels.pixels.size());
    for (const DVec4& pixel : levels.pixels) pixels.emplace_back(Vec4(pixel / 255.0));
    Buffer<Pixel> buffer{queue.device(), levels.extent()};
    queue.copy(pixels, buffer);
    return buffer;
}

template <class Memory> Levels download(Queue& queue, const Memory& memory) {
    const bool deep = sizeof(typename Memory::Element) == sizeof(Rgba16);
    Levels levels{int(memory.extent().width), int(memory.extent().height), deep};
    for (Index i = 0; const auto& pixel : queue.download(memory))
        levels.pixels[i++] =
            per_component<double, 4>([&](int c) { return pixel[c].bits / (deep ? 257.0 : 1); });
    return levels;
}

/// What the library makes of the picture, at its own depth.
Levels filtered_by(Queue& queue, const std::vector<Filter>& filters, const Levels& from,
                   const FilterChainOptions& options = {});

/// Colour is not compared where the expected alpha is under `least_alpha`.
testing::AssertionResult within(double levels, const Levels& actual, const Levels& expected,
                                double least_alpha = 0);

} // namespace baton::test
