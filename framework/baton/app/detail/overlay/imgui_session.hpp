// Dear ImGui's context, back ends and theme.
#pragma once

#include <baton/app/window.hpp>
#include <baton/interop/interop.hpp>

struct ImGuiContext;

namespace baton::detail {

class ImGuiSession {
public:
    /// With a null window its input is that of `begin_frame`. One that `draws` throws `unavailable`
    /// without libGL.so.1.
    ImGuiSession(Window* window, float scale, bool draws);
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;
    ~ImGuiSession();

    /// Whether ImGui has a context, such as one of the program's own.
    static bool any_is_current();

    float scale() const { return scale_; }
    void make_current() const;
    /// Removes from `input` the events that the overlay captures.
    void begin_frame(IVec2 picture_size, float seconds, Input& input);
    void end_frame(const Interop& interop, const gl::Framebuffer& picture);

private:
    void defer_while_events_are_queued(Input& input);

    Window* window_;
    float scale_;
    bool draws_;
    ImGuiContext* context_;
    Input deferred_;
};

} // namespace baton::detail
