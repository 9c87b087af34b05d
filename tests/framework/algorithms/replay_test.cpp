#include "replay_kernels.cuh"

#include <baton/algorithms.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

#include <array>

namespace baton::test {
namespace {

using Replays = OnEachBackend;
BATON_ON_EACH_BACKEND(Replays);

using Words = std::vector<Uint32>;

constexpr auto add_often = [](Queue& queue, Buffer<Uint32>& values, Uint32 amount, int times) {
    for (int i = 0; i < times; ++i) queue.launch(add_amount, values.size(), values, amount);
};

TEST_P(Replays, RepeatedArgumentsBecomeAGraph) {
    Queue& queue = this->queue();
    Buffer<Uint32> sizes{queue, Words{0, 0, 0}}, starts{device(), 3};
    Scan scan{device(), 3};
    const Uint32 growth = 2;

    Replay replay{"grow"};
    const auto work = [](Queue& q, Scan& sum, auto& from, auto& to, Uint32 amount) {
        q.launch(add_amount, from.size(), from, amount);
        sum(q, from, to);
    };
    for (int frame = 0; frame < 100; ++frame) replay(queue, work, scan, sizes, starts, growth);

    EXPECT_EQ(queue.download(starts), (Words{0, 200, 400}));
    EXPECT_EQ(replay.replayed(), GetParam() == Backend::cuda);
}

TEST_P(Replays, AnyOrderOfArgumentsHasTheEffectOfPlainCalls) {
    std::array buffers{Buffer<Uint32>{queue(), Words{0}}, Buffer<Uint32>{queue(), Words{0, 0}}};
    Uint32 expected[2]{}, amount = 1;
    int which = 0, times = 1, graphs = 0;
    Replay replay;
    Random random{5};
    for (int call = 0; call < 300; ++call) {
        if (random.uniform() < 0.15f) which = 1 - which;
        if (random.uniform() < 0.15f) amount = Uint32(random.bits() % 3);
        if (random.uniform() < 0.15f) times = int(random.bits() % 3);
        replay(queue(), add_often, buffers[which], amount, times);
        expected[which] += amount * times;
        graphs += replay.replayed();
    }
    EXPECT_EQ(queue().download(buffers[0]), Words(1, expected[0]));
    EXPECT_EQ(queue().download(buffers[1]), Words(2, expected[1]));
    EXPECT_EQ(graphs > 100, GetParam() == Backend::cuda);
}

TEST_P(Replays, OtherWorkWithTheSameArgumentsIsNotMistakenForIt) {
    Buffer<Uint32> values{queue(), Words{0}};
    Replay replay;
    for (int i = 0; i < 3; ++i) replay(queue(), add_often, values, 1u, 1);
    replay(queue(), [](Queue& q, auto& all, Uint32, int) { q.zero(all); }, values, 1u, 1);
    EXPECT_EQ(queue().download(values), Words{0});
}

TEST_P(Replays, TellsImagesApart) {
    Image<float> first{device(), {1, 1}}, second{device(), {1, 1}};
    Replay replay;
    for (Image<float>* image : {&first, &second}) {
        queue().copy(std::vector<float>{0}, *image);
        for (int i = 0; i < 3; ++i)
            replay(queue(), [](Queue& q, auto& to) { q.launch(brighten, {1, 1}, to); }, *image);
        EXPECT_EQ(queue().download(*image)[0], 3);
    }
}

TEST_P(Replays, TellsSamplingsApart) {
    Image<float> image{device(), {1, 1}};
    queue().copy(std::vector<float>{5}, image);
    Buffer<float> seen{device(), 1};
    Replay replay;
    const auto work = [](Queue& q, const auto& from, auto& to) {
        q.launch(read_past_the_edge, 1, from, to);
    };
    for (const TextureAddress address : {TextureAddress::clamp, TextureAddress::border}) {
        for (int i = 0; i < 3; ++i)
            replay(queue(), work, filtered(image, {.address = address}), seen);
        EXPECT_EQ(queue().download(seen)[0], address == TextureAddress::clamp ? 5 : 0);
    }
}

TEST_P(Replays, WorkThatThrowsLeavesTheQueueFitForUse) {
    Buffer<Uint32> values{queue(), Words{0}};
    const auto work = [](Queue& q, auto& all, const bool* fail) {
        if (*fail) throw Error{Errc::bad_argument, "work", "", "it was told to fail"};
        add_often(q, all, 1, 1);
    };
    Replay replay;
    bool fail = false;
    replay(queue(), work, values, &fail);
    fail = true;
    EXPECT_ERROR(replay(queue(), work, values, &fail), bad_argument, "told to fail");
    fail = false;
    for (int i = 0; i < 3; ++i) replay(queue(), work, values, &fail);
    EXPECT_EQ(queue().download(values), Words{4});
}

} // namespace
} // namespace baton::test
