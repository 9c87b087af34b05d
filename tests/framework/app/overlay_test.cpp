// The overlay, in runs with no window.
#include <support/program.hpp>

#include <baton/app.hpp>

#include <imgui.h>

namespace baton::test {
namespace {

/// A white picture, with this overlay.
Picture overlaid(
    const std::string& size, const std::string& frames, const std::string& flag,
    const std::function<void()>& calls = [] {}) {
    const Scratch scratch;
    const Sample blank{"blank", "A sample", [&](baton::Setup& setup) {
                           setup.parameter("speed", 0.5f, {0, 1});
                           setup.look = {.background = Vec3(1), .develop = false};
                           return [&](Frame&) { calls(); };
                       }};
    run_gallery({&blank, 1}, 0, "blank",
                {"--headless", flag, "--frames", frames, "--size", size, "--screenshot",
                 scratch / "a.png"});
    return read_picture(scratch / "a.png");
}

/// The share of the picture's columns that a panel reaches, below its first lines.
double covered_width(const Picture& picture) {
    const Index width = picture.extent.width, row = picture.extent.height - 70;
    double covered = 0;
    for (Index x = 0; x < width; ++x) covered += picture.pixels[row * width + x].x.bits < 255;
    return covered / double(width);
}

TEST(Overlay, IsThereInTheFirstFrame) {
    const Picture first = overlaid("960x540", "1", "--overlay"),
                  later = overlaid("960x540", "3", "--overlay");
    EXPECT_GT(covered_width(first), 0.2);
    EXPECT_LT(compare(first, later).mean, 0.3);
}

TEST(Overlay, KeepsMostOfASmallPictureClear) {
    EXPECT_LT(covered_width(overlaid("960x540", "3", "--overlay")), 0.26);
    EXPECT_EQ(covered_width(overlaid("560x320", "3", "--overlay")), 0);
}

TEST(Overlay, ImGuiMayBeCalledWhereNothingOfItIsShown) {
    int calls = 0;
    const Picture picture = overlaid("200x200", "3", "--no-overlay", [&] {
        ImGui::Begin("Own");
        ImGui::Text("%d", ++calls);
        ImGui::End();
    });
    EXPECT_EQ(calls, 3);
    EXPECT_EQ(compare(picture, overlaid("200x200", "1", "--no-overlay")).worst, 0);
}

} // namespace
} // namespace baton::test
