#version 450 core
uniform vec4 settings;
in vec2 uv;
out vec4 colour;

void main() {
    colour = settings;
}
