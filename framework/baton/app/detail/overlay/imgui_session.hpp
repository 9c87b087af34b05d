// Private to app/: Dear ImGui's context, back ends and theme.
#pragma once

#include <baton/app/window.hpp>

struct ImGuiContext;

namespace baton::detail {

class ImGuiSession {
public:
    /// With no window it draws, and takes no input.
    ImGuiSession(Window* window, float scale);
    ImGuiSession(const ImGuiSession&) = delete;
    ImGuiSession& operator=(const ImGuiSession&) = delete;
    ~ImGuiSession();

    float scale() const { return scale_; }
    /// Takes out of `input` what was meant for the overlay.
    void begin_frame(IVec2 picture_size, Input& input);
    /// Draws into the current framebuffer.
    void end_frame();

private:
    void keep_pace_with_imgui(Input& input);

    Window* window_;
    float scale_;
    ImGuiContext* context_;
    Input waiting_;
};

} // namespace baton::detail
