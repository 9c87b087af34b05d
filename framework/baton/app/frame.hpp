#pragma once

#include <baton/app/frame_view.hpp>
#include <baton/interop/mapping.hpp>

namespace baton {

namespace detail {

class FrameLoop;

/// A frame's number and time.
struct FrameClock {
    std::int64_t number = 0; ///< How many frames advanced before this one.
    double time = 0;
    float delta = 0;
    bool advancing = false;
};

/// What the frame loop passes to a `Frame`.
struct FrameState {
    Queue& queue;
    Painter& painter;
    const Canvas& canvas;
    ViewSet& views;
    Look& look;
    FrameClock clock;
    bool has_window, has_overlay;
    std::optional<float> panel_width; ///< In units of the font size. Empty while it is folded.
};

} // namespace detail

/// What a sample computes and draws with, once for each frame. Draws go to a cleared scene in
/// linear light, so colours may exceed 1.
class Frame : public FrameView {
public:
    explicit Frame(const detail::FrameState& state) : FrameView(&state.views), state_(state) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    /// Seconds since the start, not counting pauses. With `--frames` or no window, 1/60 a frame.
    float time() const { return float(state_.clock.time); }
    /// Seconds since the last frame; 0 while paused.
    float delta() const { return state_.clock.delta; }
    /// False while paused: draw, but do not step a simulation.
    bool advancing() const { return state_.clock.advancing; }
    std::int64_t number() const { return state_.clock.number; }

    bool has_window() const { return state_.has_window; }
    Look& look() { return state_.look; }
    Queue& queue() { return state_.queue; }
    Painter& painter() { return state_.painter; }
    const Canvas& canvas() const { return state_.canvas; }

    /// `compute(read(a), write(b), [&](auto& in, auto& out) { ... })` maps the resources together
    /// for the length of the function.
    template <class... Arguments> void compute(Arguments&&... arguments) {
        with_mapped(queue(), std::forward<Arguments>(arguments)...);
    }

    /// As `Queue::launch`.
    template <class At, class... Parameters>
    void launch(const Kernel<void(At, Parameters...)>& kernel, const Work& work,
                detail::Argument<Parameters>... arguments) {
        queue().launch(kernel, work, arguments...);
    }
    template <class... Parameters>
    void launch(const CudaKernel<void(Parameters...)>& kernel, const Work& work,
                detail::Argument<Parameters>... arguments) {
        queue().launch(kernel, work, arguments...);
    }
    template <std::same_as<cuda::Function> Loaded, class... Values>
    void launch(const Loaded& kernel, const Work& work, Values&&... values) {
        queue().launch(kernel, work, std::forward<Values>(values)...);
    }

    /// Makes your own ImGui calls in the overlay's panel. Not called while that is hidden.
    void ui(const std::function<void()>& calls) const;

    /// Shows the start of a message over the picture, for this frame, unless the overlay is hidden.
    void show_problem(std::string_view text) const;

    /// Says that this frame's work is not done, so that the window and Ctrl-C stay responsive. The
    /// frame is shown but not counted, and is run again with the same time.
    void continue_later() { unfinished_ = true; }

    /// Asks for the sample to be set up again after this frame.
    void restart() { restart_ = true; }

private:
    friend class detail::FrameLoop;

    detail::FrameState state_;
    bool unfinished_ = false, restart_ = false;
};

} // namespace baton
