#include <framework/compute/kernels.cuh>
#include <support/errors.hpp>
#include <support/sharing.hpp>

#include <baton/gl/internal/state.hpp>

#include <glad/gl.h>

#include <thread>

namespace baton::test {
namespace {

using Sharing = OnEachRoute;
BATON_ON_EACH_ROUTE(Sharing);

TEST_P(Sharing, BuffersGoBothWaysInOneMapping) {
    SharedBuffer<float> from{interop(), 3}, to{interop(), 3};
    EXPECT_EQ(to.route(), GetParam().route);
    EXPECT_EQ(gl_contents(to), std::vector<float>(3));
    for (int frame = 0; frame < 20; ++frame) {
        const auto number = float(frame);
        gl_write(from, std::vector{number, 1.0f, 2.0f}.data());
        with_mapped(queue(), read(from), write(to),
                    [&](auto& in, auto& out) { queue().launch(scale, 3, in, out, 2, frame); });
        ASSERT_EQ(gl_contents(to), (std::vector{3 * number, 2 + number, 4 + number}));
    }
}

TEST_P(Sharing, ReadWriteKeepsWhatIsNotWritten) {
    SharedBuffer<int> counts{interop(), 3};
    gl_write(counts, std::vector{5, 6, 7}.data());
    with_mapped(queue(), read_write(counts),
                [&](auto& all) { queue().launch(count_visits, 2, all); });
    EXPECT_EQ(gl_contents(counts), (std::vector{6, 7, 7}));
}

TEST_P(Sharing, KernelsPaintImagesBeforeAndAfterAResize) {
    SharedImage<Rgba8> image{interop(), {5, 3}};
    for (const Extent extent : {Extent{5, 3}, Extent{131, 77}, Extent{1, 1}}) {
        image.resize(extent);
        with_mapped(queue(), write(image),
                    [&](auto& out) { queue().launch(paint_ramp, out.extent(), out, 1); });
        const std::vector<Uint32> pixels = pixels_of(image.texture());
        for (Index i = 0; i < extent.count(); ++i)
            ASSERT_EQ(pixels[i], 0xffff0000 + (i / extent.width << 8) + i % extent.width) << i;
    }
}

TEST_P(Sharing, KernelsReadWhatGlDrew) {
    const SharedImage<Rgba8> drawn{interop(), {4, 2}};
    SharedImage<Rgba16f> inverse{interop(), {4, 2}};
    const Uint32 red = 0xff0000ff;
    glClearTexSubImage(drawn.id(), 0, 1, 1, 0, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &red);
    with_mapped(queue(), read(drawn), write(inverse),
                [&](auto& in, auto& out) { queue().launch(invert, out.extent(), in, out); });
    std::vector<Rgba16f> pixels(8);
    inverse.texture().download({}, pixels.data());
    for (Index i = 0; i < 8; ++i)
        EXPECT_TRUE(Vec4(pixels[i]) == (i == 5 ? Vec4{0, 1, 1, 0} : Vec4(1))) << i;
}

TEST_P(Sharing, MisuseIsNamedAndLeavesTheBufferWorking) {
    SharedBuffer<int> counts{interop(), 2, {.label = "counts"}};
    std::optional<MappedBuffer<int>> escaped;
    with_mapped(queue(), read_write(counts), [&](auto& view) {
        escaped = view;
        EXPECT_ERROR(const Mapping twice(queue(), read(counts)), already_mapped, "counts");
        EXPECT_ERROR(counts.id(), still_mapped, "draw", "counts");
        EXPECT_ERROR(counts.resize(5), still_mapped, "resize", "counts");
        EXPECT_ERROR(interop().switch_to(Route::copy), still_mapped, "counts");
    });
    EXPECT_ERROR(queue().launch(count_visits, 2, *escaped), mapping_ended, "counts");
    EXPECT_ERROR(const Mapping both(queue(), read(counts), write(counts)), already_mapped, "twice");
    EXPECT_ERROR(counts.resize(0), bad_argument, "counts");
    std::thread{[&] {
        EXPECT_ERROR(const Mapping elsewhere(queue(), write(counts)), context_not_current,
                     "thread");
    }}.join();
    headless_->release();
    EXPECT_ERROR(counts.id(), context_not_current, "counts");
    headless_->make_current();

    const auto count_then_throw = [&](auto& view) {
        queue().launch(count_visits, 2, view);
        throw Error{Errc::bad_input, "go on", "", "on purpose"};
    };
    EXPECT_ERROR(with_mapped(queue(), read_write(counts), count_then_throw), bad_input);
    EXPECT_EQ(gl_contents(counts), (std::vector{1, 1}));
}

template <class Usage>
constexpr bool can_count_into = requires(Queue& queue, const Mapping<Usage>& mapping) {
    queue.launch(count_visits, 1, std::get<0>(mapping.views()));
};
static_assert(can_count_into<MappedBuffer<int>>);
static_assert(!can_count_into<MappedBuffer<const int>>, "it was mapped to read");
template <class Argument>
constexpr bool is_argument =
    requires(Queue& queue, Argument& argument) { queue.launch(count_visits, 1, argument); };
static_assert(!is_argument<SharedBuffer<int>>, "it is not mapped");

TEST_P(Sharing, ResourcesMayOutliveTheirContext) {
    SharedBuffer<int> buffer{interop(), 2, {.label = "orphan"}};
    const SharedImage<float> image{interop(), {2, 2}};
    const Mapping open{queue(), write(buffer)};
    interop_.reset();
    headless_.reset();
    EXPECT_ERROR(buffer.id(), context_gone, "orphan");
    EXPECT_ERROR(const Mapping late(queue(), read(image)), context_gone);
    EXPECT_ERROR(std::get<0>(open.views()).data(), mapping_ended, "orphan");
}

TEST_P(Sharing, ABufferThatEndsOnAnotherThreadIsFreedLater) {
    SharedBuffer<int> buffer{interop(), 2};
    const unsigned id = buffer.id();
    std::thread{[moved = std::move(buffer)]() mutable {
        const auto last = std::move(moved);
    }}.join();
    EXPECT_TRUE(glIsBuffer(id));
    context().require("go on");
    EXPECT_FALSE(glIsBuffer(id));
}

TEST_P(Sharing, SwitchingRoutesKeepsContents) {
    SharedBuffer<int> counts{interop(), 2};
    gl_write(counts, std::vector{10, 20}.data());
    const auto count = [&](auto& view) { queue().launch(count_visits, 2, view); };
    for (const Route route : {Route::copy, GetParam().route}) {
        with_mapped(queue(), read_write(counts), count);
        interop().switch_to(route);
        EXPECT_EQ(counts.route(), route);
    }
    EXPECT_EQ(gl_contents(counts), (std::vector{12, 22}));
    if (GetParam().backend == Backend::cpu) {
        EXPECT_ERROR(interop().switch_to(Route::map), unavailable, "map", "CPU");
    }
}

TEST_P(Sharing, TheHostsPixelStateIsNeitherUsedNorChanged) {
    SharedImage<Rgba8> image{interop(), {3, 2}};
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 100);
    glPixelStorei(GL_PACK_SKIP_ROWS, 7);
    glEnable(0xdead); // An error that the host has not read yet.
    with_mapped(queue(), write(image),
                [&](auto& out) { queue().launch(paint_ramp, out.extent(), out, 0); });
    EXPECT_EQ(pixels_of(image.texture())[5], 0xff000102);
    EXPECT_EQ(gl::get_integer(GL_UNPACK_ROW_LENGTH), 100);
    EXPECT_EQ(gl::get_integer(GL_PACK_SKIP_ROWS), 7);
    EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

} // namespace
} // namespace baton::test
