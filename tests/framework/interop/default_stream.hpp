// What the tests of both kinds of default stream share. Their mappings must be made in the test's
// own file, so the helpers here have internal linkage.
#pragma once

#include <framework/interop/kernels.cuh>
#include <support/fake_interop_driver.hpp>
#include <support/sharing.hpp>

#include <baton/compute/replay.hpp>
#include <baton/cuda/stream.hpp>

namespace baton::test {

/// A queue on the stand-in driver's map route, which logs what goes into each stream.
class WithStreamLog : public testing::Test {
protected:
    using Log = std::vector<std::string>;

    void SetUp() override {
        interop_.emplace(headless_.context(),
                         InteropOptions{{.backend = Backend::cuda, .driver = open()}, Route::map});
        queue_.emplace(interop_->device());
        queue_stream = queue_->implementation().stream()->handle();
    }
    void TearDown() override { inner = nullptr; }

    static Log take_log() { return std::exchange(entries, {}); }

    gl::HeadlessContext headless_;
    FakeInteropDriver fake_;
    std::optional<Interop> interop_;
    std::optional<Queue> queue_;
    static inline std::map<CUstream, unsigned> stream_flags;

private:
    static void note(const std::string& action, CUstream stream) {
        entries.push_back(action + (stream == queue_stream           ? " in queue"
                                    : stream == CU_STREAM_PER_THREAD ? " in default"
                                                                     : " elsewhere"));
    }

    std::shared_ptr<const cuda::Driver> open() {
        inner = fake_.open();
        std::map<std::string, void*> logged;
#define BATON_LOGGED(name, ...)                                                                    \
    logged["cu" #name] =                                                                           \
        reinterpret_cast<void*>(static_cast<decltype(cuda::Driver::name.function)>(__VA_ARGS__))
        BATON_LOGGED(StreamCreateWithPriority, [](auto stream, auto flags, auto priority) {
            const CUresult made = inner->StreamCreateWithPriority.function(stream, flags, priority);
            return stream_flags[*stream] = flags, made;
        });
        BATON_LOGGED(EventRecord, [](auto, auto in) { return note("record", in), CUDA_SUCCESS; });
        BATON_LOGGED(StreamWaitEvent,
                     [](auto in, auto...) { return note("wait", in), CUDA_SUCCESS; });
        BATON_LOGGED(MemsetD8Async,
                     [](auto, auto, auto, auto in) { return note("zero", in), CUDA_SUCCESS; });
        BATON_LOGGED(GraphicsMapResources, [](auto count, auto all, auto in) {
            return note("map", in), inner->GraphicsMapResources.function(count, all, in);
        });
        BATON_LOGGED(GraphicsUnmapResources, [](auto count, auto all, auto in) {
            return note("unmap", in), inner->GraphicsUnmapResources.function(count, all, in);
        });
        BATON_LOGGED(StreamBeginCapture, [](auto in, auto) {
            note(stream_flags[in] == CU_STREAM_NON_BLOCKING ? "non-blocking capture" : "capture",
                 in);
            return CUDA_ERROR_NOT_SUPPORTED;
        });
#undef BATON_LOGGED
        cuda::DriverOptions options;
        options.find = [logged](const char* name, int version) {
            return logged.contains(name) ? logged.at(name) : inner->options().find(name, version);
        };
        return std::make_shared<const cuda::Driver>(std::move(options));
    }

    static inline std::shared_ptr<const cuda::Driver> inner;
    static inline CUstream queue_stream = nullptr;
    static inline Log entries;
};

/// Slow kernels in `default_stream`, where `<<<>>>` puts them, take turns with the work of `queue`.
[[maybe_unused]] static void expect_ordered_with(CUstream default_stream, const Interop& interop,
                                                 Queue& queue) {
    constexpr Index side = 64, count = side * side;
    constexpr int slow = 75; // Some milliseconds.
    const Device& device = interop.device();
    Queue launches{device, cuda::Stream::borrow(device.cuda(), default_stream)};
    SharedBuffer<Uint32> direct{interop, count, {.access = Access::write}};
    SharedImage<Uint32> image{interop, {side, side}, {.access = Access::write}};
    Buffer<Uint32> pixels{device, count}, queued{device, count};
    Buffer<int> strays{device, 1};
    queue.zero(strays);
    queue.finish();

    Replay replay;
    const auto copy_pixels = [](Queue& q, auto& from, auto& to) { q.copy(from, to); };
    // Several frames, as a kernel's first launch may wait for the whole device.
    for (Uint32 frame = 1; frame <= 5; ++frame) {
        with_mapped(queue, write(direct), write(image), [&](auto& words, auto& picture) {
            launches.launch(stamp, count, pixels, frame, slow);
            queue.copy(pixels, picture);

            queue.launch(stamp, count, queued, frame, slow);
            launches.launch(count_strays, count, queued, frame, strays);

            launches.launch(stamp, count, pixels, 100 + frame, slow);
            replay(queue, copy_pixels, pixels, queued);
            launches.launch(count_strays, count, queued, 100 + frame, strays);

            launches.launch(stamp, count, words, frame, slow); // Only the unmap waits for this.
        });
        interop.drain();
        const std::vector<Uint32> due(count, frame);
        EXPECT_TRUE(gl_contents(direct) == due) << "frame " << frame;
        EXPECT_TRUE(pixels_of(image.texture()) == due) << "frame " << frame;
    }
    launches.finish();
    EXPECT_EQ(queue.download(strays)[0], 0);
    EXPECT_TRUE(replay.replayed());
}

} // namespace baton::test
