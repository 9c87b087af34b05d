#include "reference.hpp"

#include <support/backends.hpp>
#include <support/errors.hpp>

namespace baton::test {
namespace {

using FilterChains = OnEachBackend;
BATON_ON_EACH_BACKEND(FilterChains);

std::vector<Filter> one_of_each() {
    std::vector<Filter> filters;
    for (const FilterInfo& info : filter_catalogue()) filters.emplace_back(info.kind);
    filters.push_back(parse_filter("box:35"));
    return filters;
}

TEST_P(FilterChains, RunAsTheManualShows) {
    Queue& queue = this->queue();
    const Device& device = queue.device();
    const Levels from = random_levels(40, 30, false, Alpha::mixed, 1);
    const Buffer<Rgba8> photo = upload<Rgba8>(queue, from);

    FilterChain chain{device, {parse_filter("median:radius=1")}};
    chain.filters().push_back(Filter{FilterKind::gaussian, {{"sigma", 3}}});
    Buffer<Rgba8> result{device, photo.extent()};
    chain.apply(queue, photo, result);

    Buffer<LevelCounts> counts{device, histogram_levels};
    histogram(queue, result, counts);

    const Levels first = filtered_by(queue, {chain.filters()[0]}, from);
    EXPECT_TRUE(
        within(0, download(queue, result), filtered_by(queue, {chain.filters()[1]}, first)));
    Uint32 pixels = 0;
    for (const LevelCounts& count : queue.download(counts)) pixels += count.w;
    EXPECT_EQ(pixels, 40 * 30);
}

TEST_P(FilterChains, EqualTheirStepsOneByOne) {
    for (const bool deep : {false, true}) {
        const Levels from = random_levels(37, 21, deep, Alpha::mixed, 2);
        EXPECT_TRUE(within(0, filtered_by(queue(), {}, from), from));
        Levels by_steps = from;
        for (const Filter& filter : one_of_each())
            by_steps = filtered_by(queue(), {filter}, by_steps);
        EXPECT_TRUE(within(0, filtered_by(queue(), one_of_each(), from), by_steps));
    }
}

TEST_P(FilterChains, TakeImagesSpansAndOneBufferForBoth) {
    const Levels from = random_levels(72, 37, false, Alpha::opaque, 3);
    const Levels frame = random_levels(77, 39, false, Alpha::opaque, 4);
    for (const Filter& filter : one_of_each()) {
        SCOPED_TRACE(to_string(filter));
        const Levels expected = filtered_by(queue(), {filter}, from);
        FilterChain chain{device(), {filter}};
        Buffer<Rgba8> buffer = upload<Rgba8>(queue(), from);

        Image<Rgba8> image{device(), from.extent()};
        chain.apply(queue(), buffer, image);
        EXPECT_TRUE(within(0, download(queue(), image), expected));

        queue().copy(buffer, image);
        chain.apply(queue(), image, image);
        EXPECT_TRUE(within(0, download(queue(), image), expected));

        // A part of a larger picture, whose rows are not aligned.
        Buffer<Rgba8> larger = upload<Rgba8>(queue(), frame);
        chain.apply(queue(), buffer, Span2<Rgba8>{larger.data() + 77 + 1, {72, 37}, 77});
        Levels framed = frame;
        for (int y = 0; y < 37; ++y)
            for (int x = 0; x < 72; ++x) framed.pixels[(y + 1) * 77 + x + 1] = expected(x, y);
        EXPECT_TRUE(within(0, download(queue(), larger), framed));

        chain.apply(queue(), buffer, buffer);
        EXPECT_TRUE(within(0, download(queue(), buffer), expected));
    }
}

TEST_P(FilterChains, FollowChangesOfFilterSizeAndDepth) {
    FilterChain chain{device(), {Filter{FilterKind::bilateral}}};
    for (const char* text : {"bilateral:2", "bilateral:2,range=5", "sharpen", "transform:9"}) {
        chain.filters()[0] = parse_filter(text);
        const Levels deep = random_levels(9, 30, true, Alpha::mixed, 5);
        Buffer<Rgba8> target{device(), deep.extent()};
        chain.apply(queue(), upload<Rgba16>(queue(), deep), target);
        EXPECT_TRUE(within(2, download(queue(), target), reference(chain.filters()[0], deep), 1));

        const Levels shallow = random_levels(int(std::strlen(text)), 8, false, Alpha::opaque, 6);
        Image<Rgba16> image{device(), shallow.extent()};
        chain.apply(queue(), upload<Rgba8>(queue(), shallow), image);
        EXPECT_TRUE(within(2, download(queue(), image), reference(chain.filters()[0], shallow)));
    }
}

TEST_P(FilterChains, BlursLeaveNoFringeOfHiddenColour) {
    Levels from{40, 20};
    for (Index i = 0; i < from.pixels.size(); ++i)
        from.pixels[i] = i % 40 < 20 ? DVec4{200, 0, 30, 255} : DVec4{0, 255, 255, 0};
    for (const char* text :
         {"box:5", "gaussian:2", "bilateral:range=255", "denoise:100", "sharpen", "transform:20"})
        for (const DVec4& pixel : filtered_by(queue(), {parse_filter(text)}, from).pixels)
            ASSERT_TRUE(pixel.w == 0 || pixel.xyz() == DVec3(200, 0, 30)) << text;
}

TEST_P(FilterChains, TurnAnticlockwiseAndLayMatricesAsWritten) {
    Levels from{3, 3, false, std::vector<DVec4>(9, {0, 0, 0, 255})};
    from.pixels[5].x = 255; // Right of the centre.
    EXPECT_EQ(filtered_by(queue(), {parse_filter("transform:90")}, from)(1, 0).x, 255);
    EXPECT_EQ(filtered_by(queue(), {parse_filter("convolve:0 0 1;")}, from)(1, 1).x, 255);
}

TEST_P(FilterChains, TimeEachFilterUnderItsOwnLabel) {
    const auto timeline = std::make_shared<Timeline>();
    queue().time_into(timeline);
    filtered_by(queue(), {parse_filter("box"), parse_filter("sobel"), parse_filter("box")}, {8, 8});
    queue().timer()->finish();
    std::vector<std::string> labels;
    for (const auto& stage : timeline->stages()) labels.push_back(stage.label);
    EXPECT_EQ(labels, (std::vector<std::string>{"box", "sobel", "box 2"}));
}

TEST_P(FilterChains, HistogramsCountWhatShows) {
    for (const bool deep : {false, true}) {
        const Levels from = random_levels(600, 70, deep, Alpha::mixed, 7);
        std::vector<LevelCounts> expected(histogram_levels);
        for (const DVec4& pixel : from.pixels)
            for (int c = pixel.w > 0 ? 0 : 3; c < 4; ++c)
                ++expected[std::lround(pixel[c] * 257) / 256][c];

        Buffer<LevelCounts> counts{device(), histogram_levels};
        if (deep) {
            Image<Rgba16> image{device(), from.extent()};
            queue().copy(upload<Rgba16>(queue(), from), image);
            histogram(queue(), image, counts);
        } else {
            histogram(queue(), upload<Rgba8>(queue(), from), counts);
        }
        EXPECT_TRUE(queue().download(counts) == expected);
    }
}

TEST_P(FilterChains, RefuseWhatDoesNotFit) {
    FilterChain chain{device()};
    Buffer<Rgba8> a{device(), {4, 3}, "a"}, b{device(), {3, 4}, "b"};
    EXPECT_ERROR(chain.apply(queue(), a, b), size_mismatch, "4x3", "3x4");
    const Span2<Rgba8> vast{a.data(), {1 << 16, 1 << 16}};
    EXPECT_ERROR(chain.apply(queue(), vast, vast), bad_argument, "65536x65536");
    EXPECT_ERROR(chain.label(0), out_of_range, "chain of 0");
    Buffer<LevelCounts> few{device(), 16};
    EXPECT_ERROR(histogram(queue(), a, few), size_mismatch, "256");
    static_assert(!std::is_constructible_v<FilterTarget, Span2<const Rgba8>>);
}

} // namespace
} // namespace baton::test
