// Data arrives whole and in order: over many frames, from other threads, and in two contexts.
#include <framework/interop/kernels.cuh>
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/gl/buffer.hpp>

#include <glad/gl.h>

#include <algorithm>
#include <future>

namespace baton::test {
namespace {

using Words = SharedBuffer<Uint32>;

class Ordering : public OnEachRoute {
protected:
    static void write_frame(Queue& queue, Words& words, Uint32 frame) {
        with_mapped(queue, write(words),
                    [&](auto& out) { queue.launch(stamp, out.size(), out, frame, 0); });
    }
    static int promised_lag(int latency) {
        return GetParam().route == Route::exported ? latency : 0;
    }
};
BATON_ON_EACH_WRITING_ROUTE(Ordering);

TEST_P(Ordering, TenThousandFramesAreNeverTornStaleOrOutOfOrder) {
    constexpr Index count = 4096, bytes = 4 * count;
    constexpr Uint32 frames = 10'000, batch = 250;
    Words words{interop(), count, {.access = Access::write}};
    SharedImage<Uint32> image{interop(), {64, 64}, {.access = Access::write}};
    const Words drawn{interop(), count};
    Buffer<int> strays{queue(), std::array{0}};
    // GL keeps what it saw, and it is read back only after a batch: a read would synchronise GL
    // with the kernels.
    const gl::Buffer seen{context(), 2 * batch * bytes, gl::Buffer::Home::gpu};
    std::vector<Uint32> history(2 * batch * count);

    for (Uint32 frame = 1; frame <= frames; ++frame) {
        const auto send = [&](auto& buffer, auto& picture) {
            queue().launch(stamp, count, buffer, frame, 0);
            queue().launch(stamp_image, picture.extent(), picture, frame);
        };
        if (GetParam().route == Route::exported) {
            with_mapped(queue(), write(words), write(image), send);
        } else {
            glClearNamedBufferData(drawn.id(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &frame);
            with_mapped(queue(), write(words), write(image), read(drawn),
                        [&](auto& buffer, auto& picture, auto& in) {
                            send(buffer, picture);
                            queue().launch(count_strays, count, in, frame, strays);
                        });
        }
        const Index place = 2 * bytes * ((frame - 1) % batch);
        glCopyNamedBufferSubData(words.id(), seen.id(), 0, GLintptr(place), bytes);
        image.texture().download({}, reinterpret_cast<void*>(place + bytes), seen.id());
        glFlush();
        if (frame % batch != 0) continue;

        glGetNamedBufferSubData(seen.id(), 0, GLsizeiptr(seen.bytes()), history.data());
        for (Uint32 i = 0; i < batch; ++i) {
            const Uint32 due = std::max(frame - batch + 1 + i - Uint32(promised_lag(1)), 1u);
            const auto both = std::span{history}.subspan(2 * count * i, 2 * count);
            ASSERT_EQ(std::ranges::count(both, due), 2 * count) << "frame " << due;
        }
    }
    EXPECT_EQ(queue().download(strays)[0], 0);
}

TEST_P(Ordering, GlLagsByTheLatencyUntilItIsDrained) {
    Words words{interop(), 3, {.label = "words", .access = Access::write, .latency = 4}};
    const auto shown = [&] { return int(gl_contents(words)[2]); };
    EXPECT_EQ(shown(), 0);
    for (int frame = 1; frame <= 20; ++frame) {
        write_frame(queue(), words, Uint32(frame));
        ASSERT_EQ(shown(), std::max(frame - promised_lag(4), 1));
        ASSERT_EQ(words.lag(), frame - shown());
    }
    interop().drain_idle();
    EXPECT_EQ(words.lag(), promised_lag(4));
    interop().drain_idle(); // It was not mapped in between.
    EXPECT_EQ(shown(), 20);

    interop().allow_lag(false);
    write_frame(queue(), words, 21);
    EXPECT_EQ(shown(), 21);
    interop().allow_lag(true);
    write_frame(queue(), words, 22);
    for (const Route route : {Route::copy, GetParam().route}) {
        interop().switch_to(route);
        EXPECT_EQ(words.route(), route);
        EXPECT_EQ(shown(), 22);
    }
    EXPECT_ERROR(const Mapping back(queue(), read(words)), unsupported, "words", "Access::write");
    words.resize(5);
    EXPECT_EQ(gl_contents(words), std::vector<Uint32>(5));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

TEST_P(Ordering, EverySlotOfManyRingsArrives) {
    interop().allow_lag(false);
    for (int ring = 0; ring < 12; ++ring) {
        Words words{interop(), 2, {.access = Access::write, .latency = ring == 0 ? 32 : ring}};
        for (Uint32 frame = 1; frame <= (ring == 0 ? 66 : 2 * Uint32(ring) + 2); ++frame) {
            write_frame(queue(), words, frame);
            ASSERT_EQ(gl_contents(words)[1], frame) << "ring " << ring;
        }
    }
}

TEST_P(Ordering, AWorkerComputesWhileTheGlThreadDraws) {
    const SharedBufferOptions options{.access = Access::write};
    std::array pair{Words{interop(), 500, options}, Words{interop(), 500, options}};
    for (Uint32 frame = 1; frame <= 20; ++frame) {
        Mapping mapping{queue(), write(pair[frame % 2])};
        auto worker = std::async(std::launch::async, [&] {
            queue().launch(stamp, 500, std::get<0>(mapping.views()), frame, 2);
        });
        ASSERT_EQ(gl_contents(pair[1 - frame % 2]), std::vector<Uint32>(500, frame - 1));
        worker.get();
        mapping.end();
        interop().drain();
    }
}

TEST_P(Ordering, TwoContextsRunAtOnce) {
    const auto run = [&](const Interop& own, Uint32 first) {
        Queue own_queue{own.device()};
        Words words{own, 100, {.access = Access::write}};
        own.allow_lag(false);
        for (Uint32 frame = first; frame < first + 50; ++frame) {
            write_frame(own_queue, words, frame);
            ASSERT_EQ(gl_contents(words), std::vector<Uint32>(100, frame));
        }
    };
    auto second = std::async(std::launch::async, [&] {
        const gl::HeadlessContext headless;
        run({headless.context(), interop().device(), GetParam().route}, 1000);
    });
    run(interop(), 1);
    second.get();
}

} // namespace
} // namespace baton::test
