// Routes as the user of a whole program meets them.
#include <framework/interop/kernels.cuh>
#include <support/child.hpp>
#include <support/display.hpp>
#include <support/errors.hpp>
#include <support/program.hpp>
#include <support/sharing.hpp>

#include <baton/app/window.hpp>

namespace baton::test {
namespace {

using RouteFlag = OnEachRoute;
BATON_ON_EACH_WRITING_ROUTE(RouteFlag);

TEST_P(RouteFlag, TheLastFrameIsTheSameOnEveryRoute) {
    const Scratch scratch;
    const std::string device{to_string(GetParam().backend)}, route{to_string(GetParam().route)};
    const auto run = [&](const std::string& sample, const std::string& way) {
        return run_baton(scratch, {sample, "--headless", "--frames", "9", "--size", "96x64",
                                   "--device", device, "--route", way, "--ring-depth", "5",
                                   "--screenshot", way + ".png", "--json", "-"});
    };
    run("wave", "auto");
    EXPECT_TRUE(mentions(run("wave", route).output, {"\"route\": \"" + route}));
    EXPECT_EQ(
        compare(read_picture(scratch / "auto.png"), read_picture(scratch / (route + ".png"))).worst,
        0);
    if (GetParam().backend == Backend::cpu) {
        EXPECT_TRUE(mentions(run("wave", "export").errors, {"export", "needs CUDA"}));
    }
}

TEST(TwoWindows, RunAtOnce) {
    if (!in_child()) {
        std::optional<VirtualDisplay> display;
        try {
            if (!environment("DISPLAY")) display.emplace();
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
        run_in_child("windows",
                     display ? std::vector{display->variable()} : std::vector<std::string>{});
        return;
    }
    struct View {
        Window window{{.size = IVec2{64, 64}}};
        Interop interop{window.context()};
        Queue queue{interop.device()};
        SharedBuffer<Uint32> words{interop, 8, {.label = "words"}};
        gl::Framebuffer picture{window.context(), {64, 64}};

        void frame(Uint32 number) {
            window.make_current();
            with_mapped(queue, write(words),
                        [&](auto& out) { queue.launch(stamp, 8, out, number, 0); });
            window.show(picture);
            EXPECT_EQ(gl_contents(words), std::vector<Uint32>(8, number));
        }
    };
    auto first = std::make_unique<View>();
    View second;
    for (Uint32 frame = 0; frame < 5; ++frame) {
        first->frame(frame);
        second.frame(100 + frame);
    }
    EXPECT_ERROR(first->words.id(), context_not_current, "words", "another GL context");
    first.reset();
    second.frame(7);
}

} // namespace
} // namespace baton::test
