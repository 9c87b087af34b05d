// What a `Viewer` keeps, and how it begins and ends a frame.
#pragma once

#include <baton/app/detail/output/context_owner.hpp>
#include <baton/app/detail/output/frame_pacer.hpp>
#include <baton/app/detail/output/recorder.hpp>
#include <baton/app/detail/serve/remote_window.hpp>
#include <baton/app/detail/views/view_set.hpp>
#include <baton/app/viewer.hpp>

namespace baton::detail {

/// An interface, so that a viewer without controls needs no ImGui.
class Overlay {
public:
    virtual ~Overlay() = default;
    /// Takes its own events out of the frame's input, and narrows the frame's clear area.
    virtual void begin_frame(ViewFrame& frame) = 0;
    virtual void end_frame() = 0;
};

struct ViewerState {
    ViewerState(Viewer& owner, const Queue& user_queue, const ViewerOptions& options);

    Display* display();
    void bind_context() const;
    /// Does nothing more than bind the context, if the frame has begun.
    void begin_frame();
    void end_frame();
    bool poll();

    Viewer& viewer;
    Notify notify;
    ContextOwner context_owner; // Before all that uses GL, so that it is destroyed after them.
    IVec2 size;
    Queue queue;
    Painter painter;
    std::optional<Canvas> canvas;
    ViewSet views;
    std::optional<RemoteWindow> remote;
    std::unique_ptr<Overlay> overlay;
    std::unique_ptr<Recorder> recorder;
    bool escape_pressed = false, in_frame = false, has_picture = false;

private:
    Input take_input();

    std::optional<Input> polled_;
    FramePacer pacer_;
    double frame_start_us_, presented_us_ = 0;
};

} // namespace baton::detail
