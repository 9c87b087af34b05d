// OpenGL itself, for sources only: public headers leave the choice of GL header to the program.
// The calls come from the system's vendor-neutral libOpenGL, which serves EGL and GLX contexts
// alike, so Baton has no loader that could clash with a host's.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

namespace baton::gl {

inline GLint get_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

inline void set_enabled(GLenum capability, bool enabled) {
    if (enabled)
        glEnable(capability);
    else
        glDisable(capability);
}

} // namespace baton::gl
