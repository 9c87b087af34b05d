#version 450 core
#include "floor_light.glsl"
in vec2 offset;
out vec4 colour;

void main() {
    colour = floor_light(offset, fwidth(offset));
}
