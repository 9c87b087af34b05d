#version 450 core
layout(binding = 0) uniform sampler2D image;
uniform vec4 settings; // x is 1 for a grey image.
in vec2 uv;
out vec4 colour;

void main() {
    colour = texture(image, uv);
    if (settings.x > 0.0) colour.gb = colour.rr;
}
