#version 450 core
// Shows a scene's values as they are. Only display colours are in linear light there.
layout(binding = 0) uniform sampler2D scene;

vec4 shade(vec2 uv) {
    vec4 value = textureLod(scene, uv, 0.0);
    if (!(value.a < 0.0)) return value;
    return vec4(mix(12.92 * value.rgb, 1.055 * pow(value.rgb, vec3(1 / 2.4)) - 0.055,
                    greaterThan(value.rgb, vec3(0.0031308))), 1);
}
