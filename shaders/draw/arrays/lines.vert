#version 450 core
// Two triangles around each line that a kernel has projected. Lengths are in pixels.
#include "colours.glsl"
struct Line {
    vec3 from;
    uint from_colour;
    vec3 to;
    uint to_colour;
};
layout(std430, binding = 0) readonly buffer Lines { Line lines[]; };
uniform vec2 viewport;
uniform float radius, head; // `head` is the length of an arrow's head; 0 for a line.
out vec2 place;             // Along the line from its start, and across it.
out vec4 tint;
flat out float line_length;

void main() {
    Line line = lines[gl_InstanceID];
    ivec2 corner = ivec2(gl_VertexID >> 1, gl_VertexID & 1);
    line_length = distance(line.from.xy, line.to.xy);
    vec2 along = line_length > 1e-4 ? (line.to.xy - line.from.xy) / line_length : vec2(1, 0);
    vec3 end = corner.x == 0 ? line.from : line.to;
    tint = unpack_colour(corner.x == 0 ? line.from_colour : line.to_colour);
    // Round caps join a polyline, but would show as beads on a thin or translucent one.
    float reach = max(radius, 0.5) + 0.5;
    float cap = head > 0.0 || (radius > 1.0 && tint.a > 0.99) ? reach : 0.0;
    vec2 offset = vec2(cap, head > 0.0 ? 0.4 * head + 1.0 : reach) * vec2(2 * corner - 1);
    place = offset + vec2(corner.x == 0 ? 0.0 : line_length, 0);
    if (cap == 0.0 && radius > 1.0) { // Mitre it with the line that goes on from this end.
        Line next = lines[clamp(gl_InstanceID + 2 * corner.x - 1, 0, lines.length() - 1)];
        vec2 onward = normalize(next.to.xy - next.from.xy);
        float turn = (along.x * onward.y - along.y * onward.x) / (1.0 + dot(along, onward));
        if (end == (corner.x == 0 ? next.to : next.from) && abs(turn) < 3.0)
            offset.x = -turn * offset.y;
    }
    vec2 pixel = end.xy + offset.x * along + offset.y * vec2(-along.y, along.x);
    gl_Position = line.from.z > 1.0 ? vec4(2, 2, 2, 1) : vec4(2.0 * pixel / viewport - 1.0, end.z, 1);
}
