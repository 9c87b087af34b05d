// The snippets of docs/guide/kernels.md, writing-samples.md and sharing.md.
#include <framework/compute/kernels.cuh>
#include <support/files.hpp>
#include <support/sharing.hpp>

#include <baton/app.hpp>

#include <imgui.h>

namespace baton::test {
namespace {

TEST(Manual, ALaunch) {
    const Device device; // CUDA if it works, else the CPU.
    Queue queue{device};
    const Buffer<float> from{queue, std::vector<float>{1, 2, 3}};
    Buffer<float> to{device, from.size()};
    queue.launch(scale, from.size(), from, to, 0.5, 10);
    const std::vector<float> result = queue.download(to);
    EXPECT_EQ(result, (std::vector<float>{10.5f, 11, 11.5f}));

    Buffer<int> values{device, 64};
    queue.zero(values);
    queue.launch(count_visits, 1, values);
    const LaunchOptions shape{.block = Dim3{64}, .shared_bytes = 64 * sizeof(int)};
    if (device.resident_blocks(reverse_blocks, shape) > 0)
        queue.launch(reverse_blocks, {values.size(), shape}, values);
    EXPECT_EQ(queue.download(values)[device.backend() == Backend::cuda ? 63 : 0], 1);
}

TEST(Manual, AMapping) {
    const gl::HeadlessContext headless;
    const Interop interop{headless.context()}; // Opens the CUDA device that runs this context.
    Queue queue{interop.device()};
    SharedBuffer<float> from{interop, 1000}, to{interop, 1000};

    with_mapped(queue, read(from), write(to),
                [&](auto& in, auto& out) { queue.launch(scale, out.size(), in, out, 2, 1); });
    const unsigned name = to.id(); // For your own GL calls.
    EXPECT_NE(name, 0);
    EXPECT_EQ(gl_contents(to), std::vector<float>(1000, 1));
}

constexpr Source sparks_vert{"sparks.vert", R"(#version 450 core
layout(location = 0) in vec3 place;
uniform mat4 view, projection;
uniform float size;
void main() { gl_Position = projection * view * vec4(place, 1); gl_PointSize = size; })"};
constexpr Source sparks_frag{"sparks.frag", R"(#version 450 core
out vec4 colour;
void main() { colour = vec4(1); })"};

struct Spark {
    Vec3 place;
    Rgba8 tint;
};

FrameFunction set_up_sparks(Setup& setup) {
    return [sparks = setup.shared_buffer<Spark>(1000),
            program = setup.program(sparks_vert, sparks_frag)](Frame& frame) {
        program.set("size", 3.0f); // view, projection and viewport are set for you.
        frame.draw(program, {.label = "sparks",
                             .attributes = {{sparks, &Spark::place}, {sparks, &Spark::tint}},
                             .blend = gl::Blend::add});
        frame.ui([&] {
            if (ImGui::Button("Again")) frame.restart();
        });
    };
}

TEST(Manual, OwnShadersAndControls) {
    const Scratch scratch;
    const Sample sparks{"sparks", "", set_up_sparks};
    run_gallery({&sparks, 1}, 0, "sparks",
                {"--headless", "--overlay", "--frames", "2", "--size", "64x64", "--json",
                 scratch / "r.json"});
    EXPECT_NE(contents(scratch / "r.json").find("\"sparks\": {"), std::string::npos);
}

} // namespace
} // namespace baton::test
