#include <support/backends.hpp>
#include <support/soak.hpp>

#include <samples.hpp>

#include <baton/app/detail/frame_loop/frame_loop.hpp>

namespace baton::test {
namespace {

using WholeGallery = OnEachBackend;
BATON_ON_EACH_BACKEND(WholeGallery);

TEST_P(WholeGallery, SwitchingLeavesMemoryFlat) {
    if (ran_in_steady_process()) return;
    const std::vector<Sample> samples = all_samples();
    detail::ParameterSources sources{{}, {"test", "", {}}};
    detail::Application app{{.interop = {{.backend = GetParam()}},
                             .headless = true,
                             .frames = 2,
                             .size = IVec2{96, 64}}};
    detail::Gallery gallery{samples, 0, sources, app};
    const auto go_round = [&](int times) {
        for (Index step = 1; step <= times * samples.size(); ++step) {
            gallery.choose(step % samples.size());
            ASSERT_EQ(gallery.chosen(), step % samples.size()) << app.last_notice;
            detail::FrameLoop{gallery, app}.run();
        }
        app.queue().finish();
        gl::Fence{app.interop().context()}.wait();
    };
    const auto free_mebibytes = [&] { return double(device().free_memory()) / (1 << 20); };

    go_round(repeats(2, 100)); // Kernels and shaders stay, and the drivers' pools reach their size.
    const double host = held_mebibytes(), free = free_mebibytes();
    go_round(repeats(2, 100));
    EXPECT_LT(held_mebibytes() - host, 8);
    if (GetParam() == Backend::cuda) {
        EXPECT_LT(free - free_mebibytes(), 16);
    }
}

} // namespace
} // namespace baton::test
