#include <baton/interop/detail/routes/trial.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/framebuffer.hpp>
#include <baton/timing/statistics.hpp>
#include <kernels/interop/trial.cuh>

#include <glad/gl.h>

#include <numeric>

namespace baton::detail {
namespace {

constexpr int ring_depth = 3;

class Trial {
public:
    Trial(Route route, Load load, const gl::Context& context, const Device& device)
        : queue_(device) {
        constexpr Index width = 1024;
        if (load.is_image) {
            texture_.emplace(context,
                             gl::TextureShape{format_of<Rgba8>, {width, load.bytes / 4 / width}},
                             "trial");
            use_.parts = {gl::Part{}};
        }
        link_ = texture_ ? make_link({route, ring_depth}, device, *texture_)
                         : make_link({route, ring_depth}, context, device, {load.bytes}, "trial");
    }

    template <class Fill> void write(const Fill& fill) {
        const std::array turns{Turn{link_.get(), use_}};
        lend(turns, queue_, "trial");
        try {
            fill(queue_, link_->data());
        } catch (...) {
            unmap_together(turns, queue_, "trial");
            throw;
        }
        take_back(turns, queue_, "trial");
    }
    Link& link() const { return *link_; }

private:
    Queue queue_;
    Use use_{Access::write};
    std::optional<gl::Texture> texture_;
    std::unique_ptr<Link> link_;
};

} // namespace

void prove_route(Route route, const gl::Context& context, const Device& device) {
    std::array<int, 64> sent{}, seen{};
    Trial trial{route, {sizeof sent}, context, device};
    for (int frame = 1; frame <= ring_depth + 1; ++frame) {
        std::iota(sent.begin(), sent.end(), 1000 * frame);
        trial.write([&](Queue& queue, void* data) {
            queue.implementation().copy(sent.data(), data, sizeof sent, "trial");
            queue.finish();
        });
        trial.link().drain();
        glGetNamedBufferSubData(trial.link().id(), 0, sizeof seen, seen.data());
        if (seen != sent)
            throw Error{Errc::wrong_result, "try route", to_string(route),
                        "GL did not see what the device wrote"};
    }
}

double time_route(Route route, Load load, const gl::Context& context, const Device& device) {
    constexpr int frames = 8;
    Trial trial{route, load, context, device};
    // A fill or a copy would not do: only kernels and drawing make the GPU switch between contexts.
    Buffer<Vec4> scratch{device, load.is_image ? load.bytes / sizeof(Vec4) : 0, "trial"};
    const gl::Framebuffer picture{context, {1, 1}};
    std::optional<gl::Buffer> receiver; // For data that is not in GL's own memory yet.
    if (route == Route::copy && !load.is_image)
        receiver.emplace(context, load.bytes, gl::Buffer::Home::gpu, "trial");
    const auto run = [&] {
        for (int frame = 0; frame < frames; ++frame) {
            trial.write([&](Queue& queue, void* data) {
                queue.launch(fill_for_trial, load.bytes / sizeof(Vec4),
                             load.is_image ? scratch.data() : static_cast<Vec4*>(data));
            });
            if (receiver)
                glCopyNamedBufferSubData(trial.link().id(), receiver->id(), 0, 0,
                                         GLsizeiptr(load.bytes));
            picture.clear(Vec4(float(frame) / frames));
            glFlush();
        }
        glFinish();
    };
    return time_runs(run, {.least_runs = 3, .warm_up_us = 1, .measure_us = 0}).median_us / frames;
}

} // namespace baton::detail
