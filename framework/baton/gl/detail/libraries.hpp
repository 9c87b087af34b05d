// EGL and GLX, opened at run time so that a program starts on a machine without them.
#pragma once

#include <baton/core/system.hpp>

#include <EGL/egl.h>

#include <cstdint>

namespace baton::gl {

// The members have the functions' own names, less the prefix.
// NOLINTBEGIN(readability-identifier-naming)
#define BATON_EGL(name) decltype(&egl##name) name = library.find<decltype(&egl##name)>("egl" #name)
#define BATON_GLX(name, ...)                                                                       \
    std::add_pointer_t<__VA_ARGS__> name = library.find<decltype(name)>("glX" #name)

struct Egl {
    SharedLibrary library{"libEGL.so.1"};
    BATON_EGL(BindAPI);
    BATON_EGL(ChooseConfig);
    BATON_EGL(CreateContext);
    BATON_EGL(DestroyContext);
    BATON_EGL(GetCurrentContext);
    BATON_EGL(GetCurrentDisplay);
    BATON_EGL(GetCurrentSurface);
    BATON_EGL(GetError);
    BATON_EGL(GetPlatformDisplay);
    BATON_EGL(GetProcAddress);
    BATON_EGL(Initialize);
    BATON_EGL(MakeCurrent);
};

/// Declared here, since <GL/glx.h> would bring in all of Xlib and a second GL header.
struct Glx {
    using Drawable = std::uintptr_t;

    SharedLibrary library{"libGLX.so.0"};
    BATON_GLX(GetCurrentContext, void*());
    BATON_GLX(GetCurrentDisplay, void*());
    BATON_GLX(GetCurrentDrawable, Drawable());
    BATON_GLX(GetCurrentReadDrawable, Drawable());
    BATON_GLX(GetProcAddress, auto(const char* name)->void (*)());
    BATON_GLX(MakeContextCurrent, int(void* display, Drawable draw, Drawable read, void* context));
};

#undef BATON_EGL
#undef BATON_GLX
// NOLINTEND(readability-identifier-naming)

// Null where the library is not installed. Each is opened once per process.
const Egl* egl();
const Glx* glx();

/// Fills glad's table, unless that is done. A context must be current.
void load_functions();

} // namespace baton::gl
