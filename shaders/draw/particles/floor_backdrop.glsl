#version 450 core
#include "floor_light.glsl"
// The rows of the homography from the viewport to offsets from the floor's centre.
uniform vec3 to_x, to_z, to_w;
uniform vec2 viewport;

vec4 shade(vec2 uv) {
    vec3 at = vec3(2 * uv - 1, 1);
    float w = dot(to_w, at);
    vec2 offset = vec2(dot(to_x, at), dot(to_z, at)) / w;
    if (!(w > 0 && length(offset) < disc.w)) return vec4(0);
    vec2 step = 2 / (viewport * w);
    return floor_light(offset, vec2(dot(abs(to_x.xy - offset.x * to_w.xy), step),
                                    dot(abs(to_z.xy - offset.y * to_w.xy), step)));
}
