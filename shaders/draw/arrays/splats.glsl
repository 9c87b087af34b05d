#version 450 core
// Lays premultiplied display values over the target.
#include "srgb.glsl"
layout(binding = 0) uniform sampler2D image;
uniform bool in_scene;

vec4 shade(vec2 uv) {
    vec4 splats = texelFetch(image, ivec2(uv * vec2(textureSize(image, 0))), 0);
    if (!in_scene) return splats;
    // Splats are trained to blend as display values, and a scene blends light. This gives the same
    // result over black and over white, and nearly the same between.
    float grey = dot(min(splats.rgb, splats.a), vec3(0.21, 0.72, 0.07));
    vec3 ends = to_linear(vec3(grey, grey + 1 - splats.a, 0));
    return vec4(to_linear(splats.rgb), 1 - (ends.y - ends.x));
}
