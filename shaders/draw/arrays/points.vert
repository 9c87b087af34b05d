#version 450 core
#include "point_colour.glsl"
layout(location = 0) in vec3 position;
layout(location = 1) in uint bits; // Only for colours that each point has.
uniform mat4 to_clip;
uniform float diameter; // In pixels, where the clip coordinate w is 1.
uniform bool shrinks;
flat out vec4 tint;
flat out float pixels;

void main() {
    gl_Position = to_clip * vec4(position, 1);
    if (any(isnan(gl_Position)) || any(isinf(gl_Position))) gl_Position = vec4(2, 2, 2, 1);
    pixels = max(shrinks ? diameter / gl_Position.w : diameter, 1.0);
    gl_PointSize = pixels;
    tint = point_colour(code == code_height ? floatBitsToUint(position.y) : bits);
}
