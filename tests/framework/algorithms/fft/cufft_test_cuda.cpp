#include <baton/algorithms/detail/fft/cufft.hpp>

#include <support/errors.hpp>
#include <support/files.hpp>

namespace baton::test {
namespace {

TEST(Cufft, SaysWhereItLookedAndWhatToDo) {
    const Scratch empty;
    EXPECT_ERROR(detail::Cufft{empty.path()}, unavailable, "open cuFFT", "libcufft.so",
                 empty.path().string(), "CUDA_HOME", "CPU back end");
}

TEST(Cufft, NamesItsFailures) {
    EXPECT_ERROR(detail::Cufft::check(2, "plan", "waves"), out_of_memory, "waves", "cuFFT");
    EXPECT_ERROR(detail::Cufft::check(17, "plan", "waves"), unavailable, "nvJitLink");
    EXPECT_ERROR(detail::Cufft::check(6, "run", "waves"), driver_failed, "result 6");
}

} // namespace
} // namespace baton::test
