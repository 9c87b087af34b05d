// A program with its own GLFW loop, GL loader and ImGui. The marked lines let a kernel fill its
// vertex buffer, and add the timing panel. It binds everything once, as Baton keeps those bindings.
#include <GL/glew.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cstdio>
#include <stdexcept>

#include "galaxy.cuh"                 // Baton
#include <baton/app/timing_panel.hpp> // Baton
#include <baton/interop.hpp>          // Baton

constexpr int star_count = 120'000;

constexpr const char* vertex_shader = R"(#version 450 core
    layout(location = 0) uniform float aspect;
    layout(location = 0) in vec2 position;
    layout(location = 1) in vec3 light;
    out vec3 colour;
    void main() {
        gl_Position = vec4(1.15 * position.x / aspect + 0.25, 1.15 * position.y, 0, 1);
        colour = light;
    })";
constexpr const char* fragment_shader = R"(#version 450 core
    in vec3 colour;
    out vec4 pixel;
    void main() { pixel = vec4(colour, 1); })";

/// Sets GL up to draw stars, and returns their vertex buffer.
GLuint bind_stars() {
    const GLuint program = glCreateProgram();
    for (const GLenum kind : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        const GLuint shader = glCreateShader(kind);
        glShaderSource(shader, 1, kind == GL_VERTEX_SHADER ? &vertex_shader : &fragment_shader, {});
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);

    GLuint vertex_array = 0, buffer = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, star_count * sizeof(Star), nullptr, GL_DYNAMIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, false, sizeof(Star), nullptr);
    glVertexAttribPointer(1, 3, GL_FLOAT, false, sizeof(Star), (void*)offsetof(Star, light));
    for (const GLuint attribute : {0, 1}) glEnableVertexAttribArray(attribute);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glPointSize(2);
    glClearColor(0.02f, 0.02f, 0.05f, 1);
    return buffer;
}

void show(GLFWwindow* window) {
    const GLuint buffer = bind_stars();
    float twist = 6;

    const baton::Interop interop{baton::gl::Context::current()};       // Baton
    baton::Queue queue{interop.device()};                              // Baton
    auto stars = baton::SharedBuffer<Star>::borrow(interop, {buffer}); // Baton
    baton::TimingPanel timings{interop, queue};                        // Baton

    while (!glfwWindowShouldClose(window)) {
        glfwPollEvents();
        const auto time = float(glfwGetTime());

        baton::with_mapped(queue, write(stars), [&](auto& out) { // Baton
            queue.launch(orbit, star_count, out, twist, time);   // Baton
        });

        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT);
        glUniform1f(0, float(width) / float(height));
        glDrawArrays(GL_POINTS, 0, star_count);

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({16, 16}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({260, 0});
        ImGui::Begin("Galaxy");
        ImGui::SliderFloat("Twist", &twist, 0, 12);
        timings.draw(); // Baton
        ImGui::End();
        ImGui::Render();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
} // Baton's objects are destroyed here, while the GL context still exists.

int main() try {
    glfwSetErrorCallback([](int, const char* text) { std::fprintf(stderr, "%s\n", text); });
    if (!glfwInit()) return 1;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* const window = glfwCreateWindow(960, 540, "GLFW host", nullptr, nullptr);
    if (!window) return 1;
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int, int) {
        if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(from, true);
    });
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    if (glewInit() != GLEW_OK) throw std::runtime_error{"GLEW cannot load OpenGL"};
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    show(window);

    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
