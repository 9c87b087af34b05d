// BATON_IMITATE. It holds for a whole process, so each test runs in a child.
#include <support/backends.hpp>
#include <support/child.hpp>
#include <support/errors.hpp>
#include <support/fake_driver_cuda.hpp>

#include <baton/algorithms/filters/chain.hpp>
#include <baton/cuda.hpp>
#include <baton/cuda/detail/imitation.hpp>

namespace baton::test {
namespace {

TEST(Imitation, GivesACardsLimitsAndMemory) {
    if (!in_child()) return void(run_in_child("stand-in"));
    FakeDriver fake;
    const detail::FindCall real = fake.open()->options().find;
    EXPECT_ERROR(detail::imitating("voodoo", real), bad_usage, "gtx1650");

    const cuda::Context context{
        cuda::Device{0, std::make_shared<const cuda::Driver>(
                            cuda::DriverOptions{.find = detail::imitating("gtx1650", real)})}};
    EXPECT_EQ(context.device().name(), "GeForce GTX 1650 (imitated)");
    EXPECT_EQ(context.device().total_memory(), Index{4} << 30);
    EXPECT_EQ(context.limits().capability, (Capability{7, 5}));
    EXPECT_EQ(context.limits().multiprocessors, 14);
    EXPECT_EQ(context.limits().shared_per_block, 64U << 10);

    const Index free = context.free_memory();
    {
        const cuda::Memory held{context, 1000};
        EXPECT_EQ(context.free_memory(), free - 1000);
        EXPECT_ERROR(cuda::Memory(context, free), out_of_memory, "allocate");
    }
    EXPECT_EQ(context.free_memory(), free);
}

TEST(Imitation, ABlurTakesTensorCoresOnlyWhereTheCardHasThem) {
    if (!open_or_skip(Backend::cuda)) return;
    if (!in_child()) {
        for (const std::string card : {"gtx1650", "rtx2060", "rtx3050"})
            run_in_child(card, {"BATON_IMITATE=" + card});
        return;
    }
    Queue queue{Device{{.backend = Backend::cuda}}};
    Buffer<Rgba8> from{queue.device(), {256, 256}}, to{queue.device(), from.extent()};
    queue.zero(from);
    FilterChain{queue.device(), {parse_filter("box")}}.apply(queue, from, to);
    std::string kernels;
    for (const auto& launch : queue.launches()) kernels += launch.kernel + ' ';
    EXPECT_EQ(bool(mentions(kernels, {"blur_strips"})), in_child() != "gtx1650") << kernels;
}

} // namespace
} // namespace baton::test
