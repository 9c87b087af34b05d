#pragma once

#include <baton/app/camera.hpp>
#include <baton/draw/canvas.hpp>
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
    Camera& camera;
    Look& look;
    Input input;
    FrameClock clock;
    bool has_window, has_overlay;
};

} // namespace detail

/// What a sample computes and draws with, once for each frame. Draws go to a cleared scene in
/// linear light, so colours may exceed 1.
class Frame {
public:
    explicit Frame(detail::FrameState state) : state_(std::move(state)) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    /// Seconds since the start, not counting pauses. With `--frames` or no window, 1/60 a frame.
    float time() const { return float(state_.clock.time); }
    /// Seconds since the last frame; 0 while paused.
    float delta() const { return state_.clock.delta; }
    /// False while paused: draw, but do not step a simulation.
    bool advancing() const { return state_.clock.advancing; }
    std::int64_t number() const { return state_.clock.number; }

    IVec2 size() const { return state_.canvas.size(); }
    bool has_window() const { return state_.has_window; }
    const Mouse& mouse() const { return state_.input.mouse; }
    const Input& input() const { return state_.input; }
    Camera& camera() { return state_.camera; }
    Look& look() { return state_.look; }
    Queue& queue() { return state_.queue; }
    Painter& painter() { return state_.painter; }
    const Canvas& canvas() const { return state_.canvas; }
    Viewpoint viewpoint() const { return {state_.camera.view(), state_.camera.projection(size())}; }
    Rays rays() const { return state_.camera.rays(size()); }
    /// Where the pointer is, on the plane through `anchor` that faces the camera.
    Vec3 point_under_mouse(Vec3 anchor = {}) const {
        return state_.camera.point_under(mouse().position, size(), anchor);
    }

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

    /// Draws with your own shaders, which get the uniforms `view`, `projection` and `viewport`.
    void draw(const gl::Program& program, const DrawCall& call) {
        painter().draw(program, call, viewpoint());
    }
    void draw_points(const Attribute& positions, const PointStyle& style = {}) {
        painter().draw_points(positions, viewpoint(), style);
    }
    /// From a `Buffer` or a device pointer.
    void draw_points(const DevicePoints& points, const PointStyle& style = {}) {
        painter().draw_points(queue(), points, viewpoint(), style);
    }
    /// Turns `Look::develop` off for this frame, since tone mapping would distort the colour map.
    void draw_field(const Field& field, const FieldStyle& style = {}) {
        has_field_ = true;
        painter().draw_field(queue(), field, style);
    }
    void draw_image(Sampled image) { painter().draw_image(image); }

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

    /// The look to apply at the end of the frame, which depends on what was drawn.
    Look final_look() const {
        Look look = state_.look;
        look.develop &= !has_field_;
        return look;
    }

    detail::FrameState state_;
    bool unfinished_ = false, restart_ = false, has_field_ = false;
};

} // namespace baton
