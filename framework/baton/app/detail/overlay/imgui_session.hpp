// Dear ImGui's context, back ends and theme.
#pragma once

#include <baton/app/window.hpp>

struct ImGuiContext;

namespace baton::detail {

class ImGuiSession {
public:
    /// With a null window it draws but takes no input. Throws `unavailable` without libGL.so.1.
    ImGuiSession(Window* window, float scale);
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;
    ~ImGuiSession();

    float scale() const { return scale_; }
    /// Removes from `input` the events that the overlay captures.
    void begin_frame(IVec2 picture_size, Input& input);
    /// Draws into the current framebuffer.
    void end_frame();

private:
    void defer_while_events_are_queued(Input& input);

    Window* window_;
    float scale_;
    ImGuiContext* context_;
    Input deferred_;
};

} // namespace baton::detail
