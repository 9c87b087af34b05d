// Lesson 8. The wave sample once more, with only the driver layer and GL's own calls. All that is
// left of the framework is the window. Each step names what did the job in samples/wave.
#include "lessons.hpp"

#include <baton/cuda.hpp>
#include <baton/cuda/compiler.hpp>
#include <baton/cuda/graphics.hpp>

#include <lessons_files.hpp>

#include <glad/gl.h>

namespace lessons {
namespace {

using namespace baton;

constexpr IVec2 grid{512, 512};

// SharedBuffer: a GL buffer, and a vertex array that describes it.
struct GlVertices {
    GLuint buffer = 0, array = 0;

    GlVertices() {
        glCreateBuffers(1, &buffer);
        glNamedBufferData(buffer, sizeof(Vec4) * grid.x * grid.y, nullptr, GL_DYNAMIC_DRAW);
        glCreateVertexArrays(1, &array);
        glVertexArrayVertexBuffer(array, 0, buffer, 0, sizeof(Vec4));
        glVertexArrayAttribFormat(array, 0, 4, GL_FLOAT, GL_FALSE, 0);
        glEnableVertexArrayAttrib(array, 0);
    }
    GlVertices(const GlVertices&) = delete;
    ~GlVertices() {
        glDeleteVertexArrays(1, &array);
        glDeleteBuffers(1, &buffer);
    }
};

// Members end in reverse order. That matters: CUDA must let go of the buffer before GL deletes it.
struct BareWave {
    const float& speed;
    gl::Program program;
    // Device and Queue: a context on the GPU that runs GL, and a stream in it.
    const cuda::Context& context;
    cuda::Stream stream{context};
    // BATON_KERNEL and baton_add_kernels: compile the kernel, and load it.
    cuda::Function ripple = cuda::Compiler{}.load(context, files::wave_cuh).function("ripple");
    // Interop: register the buffer. It fails unless GL is on this GPU, and we have no other route.
    GlVertices vertices{};
    cuda::GraphicsResource shared =
        cuda::GraphicsResource::of_buffer(context, vertices.buffer, "points");

    ~BareWave() { glFinish(); } // GL may still be drawing from it.

    void draw(Frame& frame) {
        // frame.compute: map, ask for this frame's address, launch, and unmap. Nothing here stops
        // us from keeping the address, or unmaps if the launch throws.
        CUgraphicsResource handle = shared.handle();
        shared.set_map_flags(CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD);
        cuda::map_resources({&handle, 1}, stream, "points");
        const Span2<Vec4> points{reinterpret_cast<Vec4*>(shared.mapped_bytes().data()), grid};
        ripple.launch(stream, grid, points, speed * frame.time());
        cuda::unmap_resources({&handle, 1}, stream, "points");

        // frame.draw_points: set GL's state, draw, and put the state back.
        program.set("to_clip", frame.viewpoint().projection * frame.viewpoint().view);
        glUseProgram(program.id());
        glBindVertexArray(vertices.array);
        glEnable(GL_DEPTH_TEST);
        glPointSize(float(frame.size().y) / 220);
        glDrawArrays(GL_POINTS, 0, grid.x * grid.y);
        glDisable(GL_DEPTH_TEST);
        glBindVertexArray(0);
        glUseProgram(0);
    }
};

} // namespace

FrameFunction set_up_driver(Setup& setup) {
    const float& speed = setup.parameter("speed", 2.0f, {0, 10});
    if (const auto why = setup.interop().obstacle(Route::map))
        throw Error{Errc::unavailable, "run lesson", "driver",
                    "it needs an NVIDIA GPU for the map route (" + *why + ")"};
    std::unique_ptr<BareWave> wave{new BareWave{
        speed, setup.program(files::_8_driver_vert, files::_8_driver_frag), setup.device().cuda()}};
    return [wave = std::move(wave)](Frame& frame) { wave->draw(frame); };
}

} // namespace lessons
