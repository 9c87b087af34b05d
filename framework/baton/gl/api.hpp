// OpenGL itself, for sources only: public headers leave the choice of GL header to the program.
// The calls come from the system's vendor-neutral libOpenGL, which serves EGL and GLX contexts
// alike, so Baton has no loader that could clash with a host's.
#pragma once

#include <baton/kernel/vector.hpp>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace baton::gl {

/// Of an object or a debug group. Every GL takes this much.
inline constexpr Index longest_label = 255;

inline GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// x, y, width and height.
inline IVec4 get_viewport() {
    IVec4 viewport{};
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    return viewport;
}

inline bool is_core_profile() {
    return (get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0;
}

inline void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

} // namespace baton::gl
