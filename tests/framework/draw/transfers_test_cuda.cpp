// On the map route, the draws of device data move nothing through the host.
#include <framework/app/endings/driver_spy.hpp>
#include <support/sharing.hpp>

#include <baton/gl/framebuffer.hpp>

#include <glad/gl.h>

namespace baton::test {
namespace {

/// Counts the calls of one of GL's functions while it lives.
template <auto& function> class GlCallCounter {
public:
    explicit GlCallCounter(int& calls) {
        count = &calls;
        original = function;
        function = [](auto... arguments) {
            ++*count;
            return original(arguments...);
        };
    }
    GlCallCounter(const GlCallCounter&) = delete;
    ~GlCallCounter() { function = original; }

private:
    static inline std::remove_reference_t<decltype(function)> original;
    static inline int* count;
};

/// The copies that CUDA and GL make in one frame of every draw, once each has its storage.
std::pair<Index, int> copies_in_a_frame(Route route) {
    DriverSpy spy{cuda::Driver::system(), {}};
    const Device device{{.backend = Backend::cuda, .driver = spy.open()}};
    const gl::HeadlessContext headless;
    Painter painter{Interop{headless.context(), device, route}};
    Queue queue{device};
    const gl::Framebuffer target{headless.context(), {300, 200}, {.depth = true}};
    const gl::DrawTarget bound = target.bind();

    const Buffer<Vec3> places{queue, std::vector<Vec3>{{}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    const Buffer<int> triangle{queue, std::vector{0, 1, 2}};
    SharedBuffer<float> values{painter.interop(), 4};
    with_mapped(queue, write(values), [&](auto& out) { queue.zero(out); });
    const Colouring colours{values, {.title = "Values"}};
    const auto draw_all = [&] {
        painter.draw_field(queue, values, {}, {.pointer = Vec2{100, 100}});
        painter.draw_image(queue, {places.data(), {2, 2}});
        for (const bool in_kernels : {false, true})
            painter.draw_points(queue, places, {}, {.colours = colours, .in_kernels = in_kernels});
        painter.draw_lines(queue, places, {}, {.colours = colours});
        painter.draw_arrows(queue, places, places, {}, {.colours = colours});
        painter.draw_mesh(queue, places, triangle, {}, {.colours = colours});
        painter.draw_volume(queue, {values, {2, 1, 2}}, {});
    };
    draw_all();

    spy.calls.clear();
    int by_gl = 0;
    const GlCallCounter<glNamedBufferSubData> uploads{by_gl};
    const GlCallCounter<glGetNamedBufferSubData> downloads{by_gl};
    const GlCallCounter<glGetTextureSubImage> texture_downloads{by_gl};
    draw_all();
    return {std::ranges::count_if(
                spy.calls, [](std::string_view call) { return call.starts_with("cuMemcpy"); }),
            by_gl};
}

using HostTransfers = OnEachRoute;
INSTANTIATE_TEST_SUITE_P(, HostTransfers, testing::Values(Way{Backend::cuda, Route::map}));

TEST_P(HostTransfers, NoDrawTouchesTheHostOnTheMapRoute) {
    EXPECT_EQ(copies_in_a_frame(Route::map), (std::pair<Index, int>{0, 0}));
    EXPECT_GE(copies_in_a_frame(Route::copy).first, 8); // So the count does see transfers.
}

} // namespace
} // namespace baton::test
