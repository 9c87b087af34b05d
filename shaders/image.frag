#version 450 core
layout(binding = 0) uniform sampler2D image;
uniform bool grey;
in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(image, uv);
    if (grey) colour.gb = colour.rr;
}
