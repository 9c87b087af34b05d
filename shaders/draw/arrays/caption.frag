#version 450 core
// A line of text in a box. Lengths are in pixels.
#include "colours.glsl"
layout(binding = 0) uniform sampler2D letters; // Their coverage, row 0 at the top.
uniform vec4 rectangle;
in vec2 pixel;
out vec4 colour;

void main() {
    vec2 size = vec2(textureSize(letters, 0));
    vec2 at = pixel - rectangle.xy - floor(0.5 * (rectangle.zw - size));
    float ink = within(at, vec4(0, 0, size)) ? texelFetch(letters, ivec2(at.x, size.y - at.y), 0).r : 0.0;
    float box = rounded_coverage(pixel, rectangle, 0.25 * rectangle.w);
    colour = to_target(over(vec4(0.9, 0.92, 0.95, ink), vec4(0.067, 0.078, 0.114, 0.92 * box)));
}
