// What a hand-over costs on each route, beside the bare driver calls.
#include "interop.cuh"
#include "benchmark.hpp"

#include <baton/compute/buffer.hpp>
#include <baton/diagnostics/profile/bare.hpp>
#include <baton/interop.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>

namespace baton::tools {
namespace {

using profile::Direction;
using Word4 = Vec<Uint32, 4>;

constexpr Extent frame_4k{3840, 2160};
constexpr int drawn_points = 1024;

constexpr Source from_buffer{"points from a buffer", R"(#version 450
layout(location = 0) in vec4 place;
void main() { gl_Position = vec4(2.0 * place.zw - 1.0, 0.0, 1.0); gl_PointSize = 1.0; })"};
constexpr Source from_texture{"points from a texture", R"(#version 450
layout(binding = 0) uniform sampler2D places;
void main() {
    vec4 place = texelFetch(places, ivec2(gl_VertexID, gl_VertexID), 0);
    gl_Position = vec4(2.0 * place.zw - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
})"};
constexpr Source along_first_row{"points along the first row", R"(#version 450
void main() {
    gl_Position = vec4((vec2(gl_VertexID, 0.0) + 0.5) / vec2(1920.0, 1080.0) - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
})"};
constexpr Source plain{"plain points", R"(#version 450
uniform float shade;
out vec4 colour;
void main() { colour = vec4(shade); })"};

/// A context of its own, in which Baton and the baseline make the same plain GL calls.
class InteropBench {
    gl::HeadlessContext headless_;

public:
    InteropBench(const Device& device, Route route, const Source& vertex)
        : interop(headless_.context(), device, route), queue(device),
          program_(context(), vertex, plain), target_(context(), {256, 256}),
          vertices_(context(), gl::Object::Kind::vertex_array, "points") {
        glBindFramebuffer(GL_FRAMEBUFFER, target_.id());
        glViewport(0, 0, 256, 256);
        glUseProgram(program_.id());
        glBindVertexArray(vertices_.id());
        glVertexAttribFormat(0, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
    }

    const gl::Context& context() const { return headless_.context(); }

    static void draw_from_buffer(GLuint buffer) {
        glBindVertexBuffer(0, buffer, 0, sizeof(Word4));
        glEnableVertexAttribArray(0);
        glDrawArrays(GL_POINTS, 0, drawn_points);
    }
    static void draw_from_texture(GLuint texture) {
        glBindTextureUnit(0, texture);
        glDrawArrays(GL_POINTS, 0, drawn_points);
    }
    void draw_into(GLuint texture) const {
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
        glViewport(0, 0, GLsizei(frame_4k.width), GLsizei(frame_4k.height));
        program_.set("shade", float(frame % 256) / 255);
        glDrawArrays(GL_POINTS, 0, drawn_points);
    }

    /// The median over runs of many frames, each of which ends with all its work done.
    double time_frames(int frames, const std::function<void()>& run_frame) {
        const auto run = [&] {
            for (int i = 0; i < frames; ++i) {
                ++frame;
                run_frame();
                glFlush();
            }
            interop.drain();
            queue.finish();
            glFinish();
        };
        return time_runs(run, {.least_runs = 5, .measure_us = 150e3}).median_us / frames;
    }

    const Interop interop;
    Queue queue;
    Uint32 frame = 0;

private:
    gl::Program program_;
    gl::Framebuffer target_;
    gl::Object vertices_;
};

void check_words(std::span<const Uint32> words, Uint32 frame, Index first = 0) {
    for (Index i = first; i < words.size(); ++i)
        if (words[i] != frame_word(i, frame))
            throw wrong_result(fmt::format("word {} of frame {} did not arrive", i, frame));
}

void check_buffer(GLuint buffer, Index bytes, Uint32 frame) {
    std::vector<Uint32> words(bytes / 4);
    glGetNamedBufferSubData(buffer, 0, GLsizeiptr(bytes), words.data());
    check_words(words, frame);
}

struct BufferCase {
    Route route;
    Index mebibytes = 16;
    int latency = 0;
};

template <Index count> Measurement measure_buffers(const Device& device, const BufferCase& job) {
    InteropBench bench{device, job.route, from_buffer};
    const Index bytes = job.mebibytes << 20, size = bytes / sizeof(Word4);
    const auto fill = [&](void* data, Index /*resource*/ = 0) {
        bench.queue.launch(fill_words, size, static_cast<Word4*>(data), bench.frame);
    };

    std::vector<SharedBuffer<Word4>> buffers;
    buffers.reserve(count);
    for (Index i = 0; i < count; ++i)
        buffers.emplace_back(bench.interop, size,
                             SharedBufferOptions{.access = Access::write, .latency = job.latency});
    const bool copies = job.route == Route::copy;
    const int frames = copies ? int(1024 / job.mebibytes) : 512 / int(count);
    const double us = bench.time_frames(frames, [&] {
        [&]<Index... i>(std::index_sequence<i...>) {
            with_mapped(bench.queue, write(buffers[i])...,
                        [&](auto&... out) { (fill(out.data()), ...); });
        }(std::make_index_sequence<count>{});
        for (const auto& buffer : buffers) InteropBench::draw_from_buffer(buffer.id());
    });
    for (const auto& buffer : buffers) check_buffer(buffer.id(), bytes, bench.frame);

    return beside(us, copies ? "download, glBufferSubData" : "one bare map", [&] {
        const profile::BareFrames bare{
            bench.context(),
            bench.queue,
            {.route = copies ? Route::copy : Route::map, .extent = bytes, .together = true},
            count};
        const double bare_us = bench.time_frames(frames, [&] {
            bare.frame(fill,
                       [](GLuint id, Index /*resource*/) { InteropBench::draw_from_buffer(id); });
        });
        check_buffer(bare[0].id(), bytes, bench.frame);
        return bare_us;
    });
}

void check_texture(GLuint texture, Uint32 frame) {
    std::vector<Uint32> words(frame_4k.count());
    glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, GLsizei(4 * words.size()),
                      words.data());
    check_words(words, frame);
}

profile::BareFrames bare_4k(const InteropBench& bench, Route route, Direction direction) {
    return {bench.context(), bench.queue, {route, direction, frame_4k, format_of<Rgba8>}};
}

Measurement measure_frame_to_gl(const Device& device, Route route) {
    InteropBench bench{device, route, from_texture};
    SharedImage<Rgba8> image{bench.interop, frame_4k};
    const double us = bench.time_frames(32, [&] {
        with_mapped(bench.queue, write(image), [&](auto& out) {
            bench.queue.launch(fill_pixels, frame_4k, out, bench.frame);
        });
        InteropBench::draw_from_texture(image.id());
    });
    check_texture(image.id(), bench.frame);

    return beside(us, route == Route::map ? "mapped pixel buffer" : "pinned host memory", [&] {
        const profile::BareFrames bare = bare_4k(bench, route, Direction::to_gl);
        const auto fill = [&](void* data, Index /*resource*/) {
            bench.queue.launch(fill_words, frame_4k.count() / 4, static_cast<Word4*>(data),
                               bench.frame);
        };
        const double bare_us = bench.time_frames(32, [&] {
            bare.frame(fill,
                       [](GLuint id, Index /*resource*/) { InteropBench::draw_from_texture(id); });
        });
        check_texture(bare[0].id(), bench.frame);
        return bare_us;
    });
}

Measurement measure_frame_from_gl(const Device& device, Route route) {
    InteropBench bench{device, route, along_first_row};
    const SharedImage<Rgba8> image{bench.interop, frame_4k};
    std::vector<Uint32> words(frame_4k.count());
    for (Index i = 0; i < words.size(); ++i) words[i] = frame_word(i, 0);
    image.texture().upload({}, words.data());

    Buffer<Rgba8> received{device, frame_4k};
    const double us = bench.time_frames(32, [&] {
        bench.draw_into(image.id());
        with_mapped(bench.queue, read(image),
                    [&](auto& in) { bench.queue.launch(take_pixels, frame_4k, in, received); });
    });
    bench.queue.copy(received, std::span{reinterpret_cast<Rgba8*>(words.data()), words.size()});
    check_words(words, 0, drawn_points);
    if (std::count(words.begin(), words.begin() + drawn_points, bench.frame % 256 * 0x01010101) !=
        drawn_points)
        throw wrong_result("the last frame's points did not arrive");

    return beside(us, route == Route::map ? "mapped texture, copied" : "pinned host memory", [&] {
        const profile::BareFrames bare = bare_4k(bench, route, Direction::from_gl);
        return bench.time_frames(32, [&] {
            bare.frame([](void* /*data*/, Index /*resource*/) {},
                       [&](GLuint id, Index /*resource*/) { bench.draw_into(id); });
        });
    });
}

} // namespace

void add_interop_benchmarks(std::vector<Benchmark>& all) {
    const auto add = [&](std::string_view name, auto measure, auto job) {
        all.push_back({fmt::format("interop/{}", name), Backend::cuda,
                       [=](const Device& device) { return measure(device, job); }});
    };
    add("map/16", measure_buffers<1>, BufferCase{Route::map});
    add("map-8-buffers/16", measure_buffers<8>, BufferCase{Route::map});
    add("export/16", measure_buffers<1>, BufferCase{Route::exported, 16, 1});
    add("export-deep/16", measure_buffers<1>, BufferCase{Route::exported, 16, 16});
    add("copy/16", measure_buffers<1>, BufferCase{Route::copy});
    add("copy/256", measure_buffers<1>, BufferCase{Route::copy, 256});
    for (const Route route : {Route::map, Route::copy}) {
        add(fmt::format("4k-to-gl/{}", to_string(route)), measure_frame_to_gl, route);
        add(fmt::format("4k-from-gl/{}", to_string(route)), measure_frame_from_gl, route);
    }
}

} // namespace baton::tools
