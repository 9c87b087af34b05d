// An SDL2 program that shows a texture. The marked lines let a kernel paint that texture.
#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <cstdio>
#include <stdexcept>

#include "silk.cuh"          // Baton
#include <baton/interop.hpp> // Baton

constexpr int width = 960, height = 540;

bool wants_to_quit() {
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

void show(SDL_Window* window) {
    GLuint texture = 0, source = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, width, height);
    glCreateFramebuffers(1, &source);
    glNamedFramebufferTexture(source, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source); // Bound once: Baton keeps the binding.

    const baton::Interop interop{baton::gl::Context::current()};                 // Baton
    baton::Queue queue{interop.device()};                                        // Baton
    auto picture = baton::SharedImage<baton::Rgba8>::borrow(interop, {texture}); // Baton

    while (!wants_to_quit()) {
        const float time = float(SDL_GetTicks()) / 1000;

        baton::with_mapped(queue, write(picture), [&](auto& out) { // Baton
            queue.launch(weave, out.extent(), out, time);          // Baton
        });

        int window_width = 0, window_height = 0;
        SDL_GL_GetDrawableSize(window, &window_width, &window_height);
        glBlitFramebuffer(0, 0, width, height, 0, 0, window_width, window_height,
                          GL_COLOR_BUFFER_BIT, GL_LINEAR);
        SDL_GL_SwapWindow(window);
    }
} // Baton's objects are destroyed here, while the GL context still exists.

int main() try {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error{SDL_GetError()};
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window* const window =
        SDL_CreateWindow("SDL host", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
    if (!context) throw std::runtime_error{SDL_GetError()};
    SDL_GL_SetSwapInterval(1);

    show(window);

    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_Quit();
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
