#version 450 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 lit;
uniform mat4 view, projection;
out vec3 light;

void main() {
    light = lit.rgb;
    gl_Position = projection * (view * vec4(position, 1));
}
