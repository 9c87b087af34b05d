#version 450 core
// Copies what kernels rasterised into the framebuffer. The depth is 0 where there is no point.
#include "point_colour.glsl"
layout(binding = 0) uniform usampler2D image;
in vec2 pixel;
out vec4 colour;

void main() {
    uvec2 words = texelFetch(image, ivec2(pixel), 0).xy;
    if (words.y == 0u) discard;
    colour = point_colour(words.x);
    gl_FragDepth = uintBitsToFloat(words.y);
}
