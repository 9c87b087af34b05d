// OpenGL itself, for sources only: public headers leave the choice of GL header to the program.
// The calls come from the system's vendor-neutral libOpenGL, which serves EGL and GLX contexts
// alike, so Baton has no loader that could clash with a host's.
#pragma once

#include <baton/kernel/vector.hpp>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <array>

namespace baton::gl {

/// Of an object or a debug group. Every GL takes this much.
inline constexpr Index longest_label = 255;

struct TextureBinding {
    GLenum target, binding;
};

/// Every kind of texture, with the name of its place in a unit.
inline constexpr std::array<TextureBinding, 11> texture_bindings{{
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
}};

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
