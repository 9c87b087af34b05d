#version 450 core
flat in vec4 tint;
flat in float pixels;
out vec4 colour;

void main() {
    // Rounding off a point of a few pixels would leave holes.
    if (pixels > 3 && distance(gl_PointCoord, vec2(0.5)) > 0.5) discard;
    colour = tint;
}
