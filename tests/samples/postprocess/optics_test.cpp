#include <support/program.hpp>
#include <support/sharing.hpp>

#include <postprocess/optics.hpp>

namespace baton::test {
namespace {

using namespace postprocess;

constexpr int picture_side = 400, middle = picture_side / 2;

class PostprocessOptics : public OnEachRoute {
protected:
    /// The red light that comes out, for a frame of grey light and distances.
    std::vector<float> photograph(const Effects& effects, const std::function<Vec2(IVec2)>& seen) {
        std::vector<Rgba16f> pixels;
        for (int y = 0; y < picture_side; ++y)
            for (int x = 0; x < picture_side; ++x) {
                const Vec2 here = seen({x, y});
                pixels.emplace_back(Vec4{Vec3(std::sqrt(here.x)), here.y});
            }
        const SharedImage<Rgba16f> frame{interop(), {picture_side, picture_side}};
        SharedImage<Rgba8> picture{interop(), {picture_side, picture_side}};
        frame.texture().upload({}, pixels.data());
        Optics optics{queue().device(), frame.extent()};
        FilterChain none{queue().device()};
        with_mapped(queue(), read(frame), write(picture),
                    [&](auto& in, auto& out) { optics.apply(queue(), in, effects, none, out); });
        std::vector<float> light;
        for (const Uint32 pixel : pixels_of(picture.texture()))
            light.push_back(std::pow(float(pixel & 0xffU) / 255, 2.0f));
        return light;
    }

    static Index at(int right, int up = 0) {
        return Index(middle + up) * picture_side + Index(middle + right);
    }
    static bool is_spot(IVec2 pixel) { return pixel / 2 == IVec2(middle / 2); }
};
BATON_ON_EACH_ROUTE(PostprocessOptics);

TEST_P(PostprocessOptics, APointOutOfFocusBecomesAnEvenDiscOfTheSameLight) {
    // The radius is 0.14 x 400 x (1/4 - 1/8), or 7 pixels.
    const auto light = photograph({.aperture = 1, .focus = 4},
                                  [](IVec2 pixel) { return Vec2{is_spot(pixel) ? 16.0f : 0, 8}; });
    float total = 0;
    for (const float value : light) total += value;
    EXPECT_NEAR(total, 4 * 16, 1);
    for (const Index inside : {at(0), at(4), at(-2, 3)})
        EXPECT_NEAR(light[inside], 4 * 16 / (pi * 7 * 7), 0.02);
    EXPECT_EQ(light[at(11)], 0);
}

TEST_P(PostprocessOptics, BlurSpreadsOverWhatIsBehindButNotOverWhatIsInFront) {
    const auto beside_white = [&](float distance) {
        return photograph({.aperture = 1, .focus = 4}, [&](IVec2 pixel) {
            return pixel.x < middle ? Vec2{1, distance} : Vec2{0, 4};
        })[at(2)];
    };
    EXPECT_EQ(beside_white(50), 0);
    EXPECT_GT(beside_white(2), 0.1);
}

TEST_P(PostprocessOptics, BlurStopsAtEachEdge) {
    const auto light = photograph({.aperture = 1, .focus = 4},
                                  [](IVec2 pixel) { return Vec2{pixel.x < middle ? 1.0f : 0, 8}; });
    for (int up = -middle; up < middle; ++up) {
        ASSERT_NEAR(light[at(-middle, up)], 1, 0.01) << up;
        for (int right = middle - 8; right < middle; ++right)
            ASSERT_EQ(light[at(right, up)], 0) << right << ", " << up;
    }
}

TEST_P(PostprocessOptics, BloomFadesWithDistance) {
    const auto light =
        photograph({.bloom = 1}, [](IVec2 pixel) { return Vec2{is_spot(pixel) ? 400.0f : 0, 8}; });
    EXPECT_GT(light[at(6)], light[at(20)]);
    EXPECT_GT(light[at(20)], light[at(60)]);
    EXPECT_GT(light[at(60)], 0);
}

TEST(PostprocessProgram, AppliesEachFilterThatIsGiven) {
    const Scratch folder;
    const auto picture = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"postprocess", "--headless", "--frames", "2", "--size",
                                     "96x54", "--screenshot", "shot.png"});
        const ProcessResult result = run_baton(folder, flags);
        EXPECT_EQ(result.status, 0) << result.errors;
        return read_picture(folder / "shot.png");
    };
    const std::string negative = "convolve:matrix=1,scale=-1,offset=255";
    const Picture plain = picture({});
    EXPECT_GT(compare(plain, picture({"--filter", negative})).mean, 40);
    EXPECT_EQ(compare(plain, picture({"--filter", negative, "--filter", negative})).worst, 0);
}

TEST(PostprocessProgram, RefusesBadFlags) {
    const Scratch folder;
    for (const std::string flag : {"--filter=sepia", "--filter=box:999", "--aperture=-1"})
        EXPECT_EQ(run_baton(folder, {"postprocess", "--headless", flag}).status, 2) << flag;
}

} // namespace
} // namespace baton::test
