#version 450 core
// Antialiases a line or an arrow by the distance to its outline.
#include "colours.glsl"
uniform float radius, head;
uniform bool depth_only;
in vec2 place;
in vec4 tint;
flat in float line_length;
out vec4 colour;

void main() {
    float tip = min(head, 0.6 * line_length), shaft = line_length - 0.9 * tip;
    float past = max(max(-place.x, place.x - shaft), 0.0);
    float coverage = clamp(max(radius, 0.5) + 0.5 - length(vec2(past, place.y)), 0.0, 1.0);
    if (head > 0.0) {
        float back = line_length - place.x;
        float outside = max(dot(vec2(-0.37, 0.93), vec2(back, abs(place.y))), back - tip);
        coverage = max(coverage, clamp(0.5 - outside, 0.0, 1.0));
    }
    if (coverage * tint.a < (!depth_only ? 0.02 : past > 0.0 ? 0.99 : 0.5)) discard;
    colour = vec4(0);
    if (depth_only) return;

    colour = map_colour(tint);
    colour.a *= coverage * min(2.0 * radius, 1.0); // A line under a pixel wide is drawn fainter.
    colour.a = even_opacity(colour);
    colour = to_target(colour);
}
