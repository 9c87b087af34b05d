#version 450 core
uniform mat4 view, projection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec3 vertex_glow;
layout(location = 3) in vec4 vertex_haze;
out vec2 uv;
out vec3 glow;
out vec4 haze;

void main() {
    uv = vertex_uv;
    glow = vertex_glow;
    haze = vertex_haze;
    gl_Position = projection * (view * vec4(position, 1));
}
