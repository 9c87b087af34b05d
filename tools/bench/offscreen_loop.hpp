// Whole frames: clear, kernels, hand-over, drawing and the finished picture.
#pragma once

#include <baton/interop.hpp>

#include <deque>

namespace baton::tools {

inline constexpr IVec2 frame_size{1920, 1080};

/// A headless equivalent of a sample's frame loop, without the overlay.
struct OffscreenLoop {
    explicit OffscreenLoop(const Device& device) : interop(headless.context(), device) {
        if (headless.context().is_software())
            throw Error{Errc::unavailable, "draw", "", "it needs GL on a GPU"};
    }

    void frame(const std::function<void()>& draw) {
        canvas.scene().clear({look.background, 1});
        {
            const gl::DrawTarget target = canvas.scene().bind();
            draw();
        }
        canvas.develop(painter, look);
    }

    /// As in a running program, the host stays up to two frames ahead.
    double time_frames(int frames, const std::function<void()>& draw) {
        const auto run = [&] {
            std::deque<gl::Fence> in_flight;
            for (int i = 0; i < frames; ++i) {
                frame(draw);
                in_flight.emplace_back(headless.context());
                if (in_flight.size() <= 2) continue;
                in_flight.front().wait();
                in_flight.pop_front();
            }
            in_flight.back().wait();
        };
        return time_runs(run, {.least_runs = 5}).median_us / frames;
    }

    template <class Pixel> std::vector<Pixel> pixels(const gl::Framebuffer& of) const {
        std::vector<Pixel> all(Index(frame_size.x) * frame_size.y);
        of.colour().download({}, all.data());
        return all;
    }

    gl::HeadlessContext headless;
    Interop interop;
    Queue queue{interop.device()};
    Painter painter{interop};
    Canvas canvas{headless.context(), frame_size};
    Look look;
};

/// Enough for the renderer to have chosen its path.
inline constexpr int frames_to_choose = 30;

} // namespace baton::tools
