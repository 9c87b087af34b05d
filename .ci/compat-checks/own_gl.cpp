// Calls GL, EGL and GLX through the system's headers, and relies on Baton's target to link them.
#include <baton/gl/headless.hpp>
#include <baton/interop.hpp>

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <GL/gl.h>
#include <GL/glx.h>

#include <cstdio>

int main() {
    const baton::gl::HeadlessContext headless;

    const int written = 42;
    int read = 0;
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, sizeof written, &written, GL_STATIC_READ);
    glGetNamedBufferSubData(buffer, 0, sizeof read, &read);

    const bool gl = read == written && glGetError() == GL_NO_ERROR;
    const bool egl = eglGetCurrentContext() != EGL_NO_CONTEXT;
    const bool glx = glXGetCurrentContext() == nullptr; // The context is EGL's.
    std::printf("As expected: GL %d, EGL %d, GLX %d\n", gl, egl, glx);
    return gl && egl && glx ? 0 : 1;
}
