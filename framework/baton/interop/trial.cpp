#include <baton/interop/trial.hpp>

#include <baton/gl/api.hpp>
#include <baton/gl/buffer.hpp>
#include <baton/timing/statistics.hpp>

#include <numeric>

namespace baton::detail {
namespace {

constexpr int ring_depth = 3;

class Trial {
public:
    Trial(Route route, const gl::Context& context, const Device& device, Index bytes)
        : queue_(device), link_(make_link({route, ring_depth}, context, device, {bytes}, "trial")) {
    }

    template <class Fill> void write(const Fill& fill) {
        const std::array turns{Turn{link_.get(), {Access::write}}};
        lend(turns, queue_, "trial");
        try {
            fill(queue_.backend(), link_->data());
        } catch (...) {
            unmap_together(turns, queue_, "trial");
            throw;
        }
        take_back(turns, queue_, "trial");
    }
    Link& link() const { return *link_; }

private:
    Queue queue_;
    std::unique_ptr<Link> link_;
};

} // namespace

void prove_route(Route route, const gl::Context& context, const Device& device) {
    std::array<int, 64> sent{}, seen{};
    Trial trial{route, context, device, sizeof sent};
    for (int frame = 1; frame <= ring_depth + 1; ++frame) {
        std::iota(sent.begin(), sent.end(), 1000 * frame);
        trial.write([&](QueueBackend& queue, void* data) {
            queue.copy(sent.data(), data, sizeof sent, "trial");
            queue.finish();
        });
        trial.link().drain();
        glGetNamedBufferSubData(trial.link().id(), 0, sizeof seen, seen.data());
        if (seen != sent)
            throw Error{Errc::wrong_result, "try route", to_string(route),
                        "GL did not see what the device wrote"};
    }
}

double time_route(Route route, const gl::Context& context, const Device& device) {
    constexpr Index bytes = 4 << 20;
    constexpr int frames = 4;
    Trial trial{route, context, device, bytes};
    const gl::Buffer receiver{context, bytes, gl::Buffer::Home::gpu, "trial"};
    const auto run = [&] {
        for (int frame = 0; frame < frames; ++frame) {
            trial.write([](QueueBackend& queue, void* data) { queue.zero(data, bytes, "trial"); });
            glCopyNamedBufferSubData(trial.link().id(), receiver.id(), 0, 0, bytes);
            glFlush();
        }
        glFinish();
    };
    return time_runs(run, {.least_runs = 3, .warm_up_us = 1, .measure_us = 0}).median_us / frames;
}

} // namespace baton::detail
