// The example of docs/guide/drawing.md.
#include <support/program.hpp>

#include <baton/app.hpp>
#include <baton/draw.hpp>

namespace baton::test {
namespace {

FrameFunction set_up_beads(Setup& setup) {
    const std::vector<Vec4> beads{{0, -0.6f, 0, 0.4f}, {0.6f, -0.8f, 0, 0.2f}}; // x, y, z, radius
    return [places = Buffer<Vec4>{setup.queue(), beads},
            renderer = SphereRenderer{setup.interop()}](Frame& frame) mutable {
        renderer.draw(frame.queue(), {places}, frame.viewpoint(), {.floor = FloorStyle{}});
    };
}

TEST(Manual, Beads) {
    const Scratch scratch;
    const Sample beads{"beads", "", set_up_beads};
    run_gallery(
        {&beads, 1}, 0, "beads",
        {"--headless", "--frames", "1", "--size", "64x64", "--screenshot", scratch / "b.png"});
    EXPECT_GT(lit_share(read_picture(scratch / "b.png")), 0.05);
}

} // namespace
} // namespace baton::test
