#include <baton/interop/detail/routes/probe.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/gl/framebuffer.hpp>
#include <baton/timing/statistics.hpp>
#include <kernels/interop/route_probe.cuh>

#include <glad/gl.h>

#include <numeric>

namespace baton::detail {
namespace {

constexpr int probed_ring_depth = 3;

class ProbeResource {
public:
    ProbeResource(Route route, Payload payload, const gl::Context& context, const Device& device)
        : queue_(device) {
        constexpr Index width = 1024;
        if (payload.is_image) {
            texture_.emplace(context,
                             gl::TextureShape{format_of<Rgba8>, {width, payload.bytes / 4 / width}},
                             "trial");
            use_.parts = {gl::Part{}};
        }
        transport_ = texture_ ? make_transport({route, probed_ring_depth}, device, *texture_)
                              : make_transport({route, probed_ring_depth}, context, device,
                                               {payload.bytes}, "trial");
    }

    template <class Fill> void write(const Fill& fill) {
        const std::array transfers{Transfer{transport_.get(), use_}};
        acquire_all(transfers, queue_, "trial");
        try {
            fill(queue_, transport_->data());
        } catch (...) {
            unmap_together(transfers, queue_, "trial");
            throw;
        }
        release_all(transfers, queue_, "trial");
    }
    Transport& transport() const { return *transport_; }

private:
    Queue queue_;
    Use use_{Access::write};
    std::optional<gl::Texture> texture_;
    std::unique_ptr<Transport> transport_;
};

} // namespace

void verify_route(Route route, const gl::Context& context, const Device& device) {
    std::array<int, 64> sent{}, seen{};
    ProbeResource probe{route, {sizeof sent}, context, device};
    for (int frame = 1; frame <= probed_ring_depth + 1; ++frame) {
        std::iota(sent.begin(), sent.end(), 1000 * frame);
        probe.write([&](Queue& queue, void* data) {
            queue.implementation().copy(sent.data(), data, sizeof sent, "trial");
            queue.finish();
        });
        probe.transport().drain();
        glGetNamedBufferSubData(probe.transport().id(), 0, sizeof seen, seen.data());
        if (seen != sent)
            throw Error{Errc::wrong_result, "try route", to_string(route),
                        "GL did not see what the device wrote"};
    }
}

double time_route(Route route, Payload payload, const gl::Context& context, const Device& device) {
    constexpr int frames = 8;
    ProbeResource probe{route, payload, context, device};
    // A fill or a copy would not do: only kernels and drawing make the GPU switch between contexts.
    Buffer<Vec4> scratch{device, payload.is_image ? payload.bytes / sizeof(Vec4) : 0, "trial"};
    const gl::Framebuffer picture{context, {1, 1}};
    std::optional<gl::Buffer> receiver; // For data that is not in GL's own memory yet.
    if (route == Route::copy && !payload.is_image)
        receiver.emplace(context, payload.bytes, gl::Buffer::Home::gpu, "trial");
    const auto run = [&] {
        for (int frame = 0; frame < frames; ++frame) {
            probe.write([&](Queue& queue, void* data) {
                queue.launch(fill_for_trial, payload.bytes / sizeof(Vec4),
                             payload.is_image ? scratch.data() : static_cast<Vec4*>(data));
            });
            if (receiver)
                glCopyNamedBufferSubData(probe.transport().id(), receiver->id(), 0, 0,
                                         GLsizeiptr(payload.bytes));
            picture.clear(Vec4(float(frame) / frames));
            glFlush();
        }
        glFinish();
    };
    return time_runs(run, {.least_runs = 3, .warm_up_us = 1, .measure_us = 0}).median_us / frames;
}

} // namespace baton::detail
