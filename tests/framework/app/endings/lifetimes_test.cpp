// Starting and stopping, in every order and many times over.
#include "common.hpp"

#include <support/display.hpp>
#include <support/program.hpp>

#include <baton/app/window.hpp>
#include <baton/gl/headless.hpp>
#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <random>

namespace baton::test {
namespace {

/// One of each thing that a program holds, with a mapping open and work under way.
struct Belongings {
    static constexpr int kinds = 6;

    void start(Backend backend, bool windowed) {
        // By `current`, as a host would: it need not be the owner's own copy.
        if (windowed)
            window.emplace(WindowOptions{.size = IVec2{16, 16}});
        else
            headless.emplace();
        interop.emplace(gl::Context::current(),
                        InteropOptions{{.backend = backend, .notify = [](std::string_view) {}}});
        queue.emplace(interop->device());
        counts.emplace(*interop, 64);
        image.emplace(*interop, Extent{8, 8});
        target.emplace(interop->context(), IVec2{8, 8});
        mapping.emplace(*queue, read_write(*counts), write(*image));
        queue->launch(count_visits, 64, std::get<0>(mapping->views()));
        queue->launch(paint_ramp, Extent{8, 8}, std::get<1>(mapping->views()), 0);
        const gl::Texture picture{interop->context(), {format_of<Rgba8>, {8, 8}}};
        const gl::DrawTarget bound = target->bind();
        painter.emplace(*interop).draw_image(picture);
    }

    void end(int kind) {
        if (kind == 0) headless.reset(), window.reset();
        if (kind == 1) interop.reset();
        if (kind == 2) queue.reset();
        if (kind == 3) counts.reset(), image.reset();
        if (kind == 4) painter.reset(), target.reset();
        if (kind == 5) mapping.reset();
    }

    /// Checks that each remaining object works, or throws an error that says why not.
    void check() const {
        if (headless || window) {
            EXPECT_EQ(glGetError(), GL_NO_ERROR);
            if (!counts || mapping) return;
            int last = 0;
            glGetNamedBufferSubData(counts->id(), 63 * sizeof last, sizeof last, &last);
            EXPECT_EQ(last, 1);
            return;
        }
        if (counts) {
            EXPECT_ERROR(counts->id(), context_gone);
        }
        if (target) {
            EXPECT_ERROR(target->clear({}), context_gone);
        }
        if (mapping) {
            EXPECT_ERROR(std::get<0>(mapping->views()).data(), mapping_ended);
        }
    }

    std::optional<gl::HeadlessContext> headless;
    std::optional<Window> window;
    std::optional<Interop> interop;
    std::optional<Queue> queue;
    std::optional<SharedBuffer<int>> counts;
    std::optional<SharedImage<Rgba8>> image;
    std::optional<gl::Framebuffer> target;
    std::optional<Painter> painter;
    std::optional<Mapping<MappedBuffer<int>, MappedImage<Rgba8>>> mapping;
};

/// Made before `main`, so they end after all that the drivers leave for exit.
std::array<Belongings, 2> kept_until_exit;

class Soak : public OnEachBackend {
protected:
    /// So that a driver which uses it crashes.
    const Words spoiling_freed_memory{"MALLOC_PERTURB_=165",
                                      "GLIBC_TUNABLES=glibc.malloc.tcache_count=0", leaks_allowed};

    /// As `ran_in_steady_process`, and with a display.
    static bool ran_on_display(Words variables = {"LP_NUM_THREADS=0", "MALLOC_ARENA_MAX=1"}) {
        if (in_child()) return false;
        try {
            const VirtualDisplay display;
            variables.insert(variables.end(), {display.variable(), "WAYLAND_DISPLAY"});
            run_in_child("display", variables);
        } catch (const Error& error) {
            [&] { GTEST_SKIP() << error.what(); }();
        }
        return true;
    }

    /// What the process holds now. Warm up before: drivers keep what their first uses load, and
    /// NVIDIA's doubles a few buffers with use, until each has 4 MiB.
    struct Holdings {
        double host = held_mebibytes(), device_free = 0;
        Index descriptors = names_in("/proc/self/fd").size();
        Index threads = names_in("/proc/self/task").size();
    };
    Holdings holdings() const {
        const bool on_gpu = GetParam() == Backend::cuda;
        return {.device_free = on_gpu ? double(device().free_memory()) / (1 << 20) : 0};
    }
    void expect_flat(const Holdings& before) const {
        // A thread is listed for a moment after it has been joined.
        EXPECT_TRUE(eventually([&] { return holdings().threads <= before.threads; }));
        const Holdings after = holdings();
        EXPECT_LE(after.descriptors, before.descriptors);
        EXPECT_LT(after.host - before.host, 8);
        EXPECT_LT(before.device_free - after.device_free, 16);
        std::printf("soak: host memory grew by %.2f MiB\n", after.host - before.host);
    }

    void cycle(int times, const Words& flags) const {
        int frames = 0;
        const Sample sample = small_sample([&](Frame&) { ++frames; });
        const int warm_up = repeats(2, 50);
        for (int i = 0; i < warm_up; ++i) run_on(GetParam(), sample, flags);
        const Holdings before = holdings();
        for (int i = 0; i < times; ++i) run_on(GetParam(), sample, flags);
        expect_flat(before);
        EXPECT_EQ(frames, 2 * (warm_up + times));
    }

    static void end_in_orders(int count, bool windowed) {
        std::vector<std::array<int, Belongings::kinds>> orders;
        for (std::array order{0, 1, 2, 3, 4, 5}; orders.empty() || order != orders[0];
             std::ranges::next_permutation(order))
            orders.push_back(order);
        // The first, in which everything outlives its context, is always among them.
        std::shuffle(orders.begin() + 1, orders.end(), std::mt19937{1}); // NOLINT(*random*)
        for (const auto& order : std::span{orders}.first(Index(count))) {
            SCOPED_TRACE(testing::PrintToString(order));
            Belongings all;
            all.start(GetParam(), windowed);
            for (const int kind : order) {
                all.end(kind);
                all.check();
            }
        }
    }
};
BATON_ON_EACH_BACKEND(Soak);

TEST_P(Soak, StartsAndStopsLeaveNothing) {
    if (ran_in_steady_process()) return;
    cycle(repeats(3, 1000), {"--headless", "--overlay", "--frames", "2", "--size", "32x32"});
}

TEST_P(Soak, WindowsOpenAndCloseAndLeaveNothing) {
    if (ran_on_display()) return;
    // Mesa loses about 0.1 MiB each time that it is loaded, which one window that stays prevents.
    const Window staying;
    cycle(repeats(1, 100), {"--frames", "2", "--size", "32x32"});
}

TEST_P(Soak, EveryProcessEndsWithItsPictureAndNothingElse) {
    const Scratch scratch;
    std::optional<Picture> first;
    for (int i = 0; i < repeats(2, 200); ++i) {
        Process run{
            baton_command({"wave", "--device", std::string{to_string(GetParam())}, "--headless",
                           "--frames", "1", "--size", "32x32", "--screenshot", "a.png"}),
            {.folder = scratch.path()}};
        ASSERT_EQ(run.wait_for(patience_seconds), 0) << "run " << i << ": " << run.errors();
        ASSERT_EQ(names_in(scratch.path()), Words{"a.png"});
        if (!first) first = read_picture(scratch / "a.png");
        ASSERT_EQ(compare(*first, read_picture(scratch / "a.png")).worst, 0);
        std::filesystem::remove(scratch / "a.png");
    }
    EXPECT_GT(lit_share(*first), 0.05);
}

TEST_P(Soak, ObjectsEndInEveryOrder) {
    end_in_orders(repeats(12, 720), false);
}

TEST_P(Soak, ObjectsEndInAnyOrderAroundAWindow) {
    if (!ran_on_display()) end_in_orders(repeats(2, 60), true);
}

TEST_P(Soak, AWindowAndAHeadlessContextEndInEitherOrder) {
    if (ran_on_display()) return;
    for (const bool window_starts : {true, false})
        for (const int ending : {0, 1}) {
            std::array<Belongings, 2> both;
            both[0].start(GetParam(), window_starts);
            both[1].start(GetParam(), !window_starts);
            both[ending].end(0);
            both[ending].check();
            Belongings& other = both[1 - ending];
            EXPECT_EQ(other.interop->context().is_current(), ending == 0);
            other.window ? other.window->make_current() : other.headless->make_current();
            other.mapping.reset();
            other.check();
        }
}

TEST(DrawTargets, LeaveAnotherContextAlone) {
    std::optional<gl::HeadlessContext> first{std::in_place};
    const gl::Framebuffer old{first->context(), {8, 8}};
    std::optional<gl::DrawTarget> outliving{std::in_place, first->context(), old.id(), old.size()};
    first.reset();
    EXPECT_ERROR(std::ignore = old.bind(), context_gone);

    const gl::HeadlessContext second;
    const gl::Framebuffer target{second.context(), {32, 32}};
    const gl::DrawTarget bound = target.bind();
    outliving.reset();
    EXPECT_EQ(gl::get_integer(GL_DRAW_FRAMEBUFFER_BINDING), target.id());
    EXPECT_EQ(gl::get_viewport().z, 32);
}

TEST_P(Soak, FramesLeaveMemoryFlat) {
    if (ran_in_steady_process()) return;
    const int frames = repeats(300, 100'000), warm_up = frames / 10;
    std::optional<Holdings> before;
    int seen = 0;
    const auto watch = [&](Frame&) {
        if (++seen == warm_up) before = holdings();
        if (seen == warm_up + frames) expect_flat(*before);
    };
    run_on(GetParam(), small_sample(watch),
           {"--headless", "--size", "16x16", "--frames", std::to_string(warm_up + frames)});
    EXPECT_EQ(seen, warm_up + frames);
}

TEST_P(Soak, ResizesOfResourcesLeaveMemoryFlat) {
    if (ran_in_steady_process()) return;
    Belongings all;
    all.start(GetParam(), false);
    all.mapping.reset();
    const auto resize = [&](int step) {
        const Index width = step % 10 < 2 ? step % 10 : 1 + step * 37 % 200;
        const Extent wanted{width, step % 10 < 2 ? width : 1 + step * 53 % 150};
        const Extent expected = wanted.empty() ? all.image->extent() : wanted;
        if (wanted.empty()) {
            EXPECT_ERROR(all.counts->resize(wanted), bad_argument, "nothing");
            EXPECT_ERROR(all.image->resize(wanted), bad_argument, "0x0");
        } else {
            all.counts->resize(wanted);
            all.image->resize(wanted);
        }
        with_mapped(*all.queue, write(*all.counts), write(*all.image), [&](auto& in, auto& out) {
            all.queue->launch(count_visits, in.size(), in);
            all.queue->launch(paint_ramp, out.extent(), out, 0);
        });
        std::vector<Uint32> pixels(expected.count());
        all.image->texture().download({}, pixels.data());
        EXPECT_EQ(pixels.back(), 0xff000000 + (expected.height - 1) * 256 + expected.width - 1);
        EXPECT_EQ(all.counts->size(), expected.count());
    };
    for (int step = 0; step < 20; ++step) resize(step);
    const Holdings before = holdings();
    for (int step = 0; step < repeats(40, 2000); ++step) resize(step);
    expect_flat(before);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Soak, ResizesOfAWindowLeaveMemoryFlat) {
    if (ran_on_display()) return;
    const int warm_up = repeats(10, 500);
    const int resizes = warm_up + repeats(10, 2000);
    std::optional<Holdings> before;
    IVec2 wanted{200, 150};
    int step = 0;
    const auto resize = [&](Frame& frame) {
        if (frame.size() != wanted) return;
        if (++step == warm_up) before = holdings();
        if (step == resizes) {
            expect_flat(*before);
            glfwSetWindowShouldClose(glfwGetCurrentContext(), GLFW_TRUE);
        }
        wanted = step % 5 == 0 ? IVec2{1, 1} : IVec2{1 + step * 37 % 200, 1 + step * 53 % 150};
        glfwSetWindowSize(glfwGetCurrentContext(), wanted.x, wanted.y);
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
    };
    run_on(GetParam(), small_sample(resize),
           {"--size", "200x150", "--no-vsync", "--frames", std::to_string(20 * resizes)});
    EXPECT_EQ(step, resizes);
}

using Statics = Soak;
BATON_ON_EACH_BACKEND(Statics);

TEST_P(Statics, MayHoldEverything) {
    if (!in_child()) return void(run_in_child("statics", spoiling_freed_memory));
    for (Belongings& kept : kept_until_exit) kept.start(GetParam(), false);
}

TEST_P(Statics, MayHoldWindows) {
    if (ran_on_display(spoiling_freed_memory)) return;
    for (Belongings& kept : kept_until_exit) kept.start(GetParam(), true);
}

TEST_P(Statics, MayEndBetweenTheTwoDriversCleanUps) {
    if (!in_child()) {
        for (const std::string route : {"copy", "map", "export"})
            if (route == "copy" || GetParam() == Backend::cuda)
                run_in_child(route, spoiling_freed_memory);
        return;
    }
    // These are made after CUDA starts and before GL does.
    static std::optional<gl::HeadlessContext> headless;
    static std::optional<SharedBuffer<int>> buffer;
    const Route route = parse_route(*in_child()).value();
    buffer.emplace(Interop{headless.emplace().context(), device(), route}, 64,
                   SharedBufferOptions{.access = Access::write});
    Queue queue{device()};
    with_mapped(queue, write(*buffer), [&](auto& out) { queue.zero(out); });
    EXPECT_EQ(buffer->route(), route);
}

TEST_P(Statics, MayOutliveTheContext) {
    if (!in_child()) return void(run_in_child("statics", spoiling_freed_memory));
    kept_until_exit[0].start(GetParam(), false);
    kept_until_exit[0].headless.reset();
    kept_until_exit[0].check();
}

} // namespace
} // namespace baton::test
