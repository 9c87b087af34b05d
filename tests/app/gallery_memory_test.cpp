#include <support/backends.hpp>

#include <samples.hpp>

#include <baton/app/frame_loop.hpp>
#include <baton/core/text.hpp>

#include <malloc.h>
#include <unistd.h>

#include <fstream>

namespace baton::test {
namespace {

double resident_mebibytes() {
    malloc_trim(0);
    double total = 0, resident = 0;
    std::ifstream{"/proc/self/statm"} >> total >> resident;
    return resident * double(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

using WholeGallery = OnEachBackend;
BATON_ON_EACH_BACKEND(WholeGallery);

TEST_P(WholeGallery, SwitchingLeavesMemoryFlat) {
    const int rounds = parse_number<int>(environment("BATON_GALLERY_ROUNDS").value_or("2")).value();
    const std::vector<Sample> samples = all_samples();
    ParameterSources sources{{}, {"test", "", {}}};
    detail::Stage stage{{.interop = {{.backend = GetParam()}},
                         .headless = true,
                         .frames = 2,
                         .size = IVec2{96, 64}}};
    detail::Gallery gallery{samples, 0, sources, stage};
    const auto go_round = [&](int times) {
        for (Index step = 1; step <= times * samples.size(); ++step) {
            gallery.choose(step % samples.size());
            ASSERT_EQ(gallery.chosen(), step % samples.size()) << stage.last_notice;
            detail::FrameLoop{gallery, stage}.run();
        }
        stage.queue().finish();
        gl::Fence{stage.interop().context()}.wait();
    };
    const auto free_mebibytes = [&] { return double(device().free_memory()) / (1 << 20); };

    go_round(2); // Kernels, shaders and the drivers' pools stay once they are loaded.
    const double host = resident_mebibytes(), free = free_mebibytes();
    go_round(rounds);
    // Drivers' own pools waver: llvmpipe holds on to 33 MiB of old geometry at some times only.
    EXPECT_LT(resident_mebibytes() - host, 48);
    if (GetParam() == Backend::cuda) {
        EXPECT_LT(free - free_mebibytes(), 16);
    }
}

} // namespace
} // namespace baton::test
