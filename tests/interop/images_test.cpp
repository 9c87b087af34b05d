// Every target, layer, level and format, one direction at a time.
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/gl/api.hpp>

#include <algorithm>
#include <cstring>

namespace baton::test {
namespace {

using gl::Part;
using gl::Target;

class SharedImages : public OnEachRoute {
protected:
    /// Different in each byte's place and each part, and a finite, normal number in any format.
    template <class Pixel> static std::vector<Pixel> pattern(Index count, Part part, Uint64 seed) {
        std::vector<Uint8> bytes(count * sizeof(Pixel));
        Random random{seed, Uint64(16 * part.layer + part.level)};
        for (Uint8& byte : bytes) byte = Uint8(4 + random.bits() % 116);
        std::vector<Pixel> pixels(count);
        std::memcpy(static_cast<void*>(pixels.data()), bytes.data(), bytes.size());
        return pixels;
    }

    template <class Pixel>
    static bool same_bytes(const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
        return std::ranges::equal(std::as_bytes(std::span{a}), std::as_bytes(std::span{b}));
    }

    template <class Pixel> void check(Target target, const Extent& extent, int levels) {
        SCOPED_TRACE(gl::to_string(format_of<Pixel>) + ", target " + std::to_string(int(target)));
        SharedImage<Pixel> image{interop(), extent, {.target = target, .levels = levels}};
        std::vector<Part> parts;
        for (int level = 0; level < levels; ++level)
            for (int layer = 0; layer < image.shape().layers(); ++layer)
                parts.push_back({layer, level});
        const auto expected = [&](Part part, Uint64 seed) {
            return pattern<Pixel>(image.shape().part_extent(part.level).count(), part, seed);
        };

        for (const Part part : parts) image.texture().upload(part, expected(part, 1).data());
        with_mapped(queue(), read(image), [&](auto& in) {
            for (const Part part : parts)
                EXPECT_TRUE(same_bytes(queue().download(in[part]), expected(part, 1)));
        });

        const Part last = parts.back();
        with_mapped(queue(), write(image, last),
                    [&](auto& out) { queue().copy(expected(last, 2), out); });
        for (const Part part : parts) {
            std::vector<Pixel> seen = expected(part, 3);
            image.texture().download(part, seen.data());
            EXPECT_TRUE(same_bytes(seen, expected(part, part == last ? 2 : 1)));
        }
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    }

    template <class... Channels> void check_formats() {
        (check<Channels>(Target::texture_2d, {13, 5}, 1), ...);
        (check<Vec<Channels, 2>>(Target::texture_2d, {13, 5}, 1), ...);
        (check<Vec<Channels, 4>>(Target::texture_2d, {13, 5}, 1), ...);
    }
};
BATON_ON_EACH_ROUTE(SharedImages);

TEST_P(SharedImages, EveryFormatArrivesExactly) {
    check_formats<Unorm8, Unorm16, Half, float, Uint8, Uint16, Uint32, Int8, Int16, Int32>();
}

TEST_P(SharedImages, EveryTargetLayerAndLevelArrivesExactly) {
    check<Rgba8>(Target::texture_2d, {13, 5}, 3);
    check<Rgba8>(Target::rectangle, {13, 5}, 1);
    check<Rgba8>(Target::renderbuffer, {13, 5}, 1);
    check<Rgba8>(Target::texture_3d, {13, 5, 6}, 2);
    check<Rgba8>(Target::array, {13, 5, 3}, 2);
    check<Rgba8>(Target::cube, {6, 6}, 2);
}

TEST_P(SharedImages, ImpossibleShapesAndPartsAreNamed) {
    using Grey = SharedImage<float>;
    EXPECT_ERROR(Grey(interop(), {4, 2}, {.target = Target::cube}), bad_argument, "square");
    EXPECT_ERROR(Grey(interop(), {4, 2}, {.levels = 4}), bad_argument, "1 to 3 levels");
    EXPECT_ERROR(Grey(interop(), {1 << 20, 1}), unsupported, "longest side");
    Grey image{interop(), {4, 2}, {.levels = 2}};
    EXPECT_ERROR(const Mapping absent(queue(), write(image, Part{1, 0})), out_of_range, "layer 1");
    with_mapped(queue(), write(image, Part{0, 1}), [](auto& out) {
        EXPECT_EQ(out.extent(), (Extent{2, 1}));
        EXPECT_ERROR(out[Part{}].extent(), out_of_range, "not mapped");
    });
}

} // namespace
} // namespace baton::test
