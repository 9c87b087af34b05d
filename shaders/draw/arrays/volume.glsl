#version 450 core
// Stretches what the ray marcher made over the target.
layout(binding = 0) uniform sampler2D image;
uniform bool in_scene; // Any other target takes sRGB.

vec4 shade(vec2 uv) {
    vec4 light = textureLod(image, uv, 0.0);
    if (in_scene) return light;
    return vec4(pow(min(light.rgb / max(light.a, 1e-4), 1.0), vec3(1.0 / 2.2)), 1) * light.a;
}
