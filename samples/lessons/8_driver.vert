#version 450 core
layout(location = 0) in vec4 position;
uniform mat4 to_clip;
out vec3 tint;

void main() {
    gl_Position = to_clip * position;
    tint = mix(vec3(0.01, 0.08, 0.5), vec3(3.0, 0.9, 0.3), pow(smoothstep(-0.15, 0.2, position.y), 3.0));
}
