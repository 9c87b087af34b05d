#version 450 core
// Turns linear light into sRGB: edge smoothing, bloom, exposure, a tone curve and dithering.
// canvas.cpp compiles a second variant, with the next line's 0 replaced by 1.
#define SMOOTH_EDGES 0

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D bloom;
uniform vec4 settings; // Exposure and bloom.

vec3 in_range(vec3 light) {
    return clamp(mix(light, vec3(0), isnan(light)), 0.0, 6e4);
}

vec3 light_at(vec2 uv) {
    return in_range(textureLod(scene, uv, 0.0).rgb);
}

float brightness(vec3 light) {
    return sqrt(min(dot(light, vec3(0.3, 0.5, 0.2)), 1.5));
}

// Finds which way an edge runs from the pixel's four corners, and averages along it.
vec3 smoothed(vec3 light, vec2 uv, vec2 texel) {
    vec2 up = 0.5 * texel, down = vec2(up.x, -up.y);
    vec4 corners = vec4(brightness(light_at(uv + up)), brightness(light_at(uv - up)),
                        brightness(light_at(uv + down)), brightness(light_at(uv - down)));
    vec2 diagonals = corners.xz - corners.yw;
    vec2 along = vec2(diagonals.y - diagonals.x, diagonals.x + diagonals.y);
    float contrast = length(along);
    if (contrast < 0.03) return light;
    // The nearer an edge is to horizontal or vertical, the longer its steps.
    along /= contrast;
    along *= texel * min(0.45 / (min(abs(along.x), abs(along.y)) + 0.1), 1.5);
    vec3 mean = 0.5 * (light_at(uv + along) + light_at(uv - along));
    return mix(light, mean, 0.7 * smoothstep(0.03, 0.1, contrast));
}

vec4 shade(vec2 uv) {
    vec2 size = vec2(textureSize(scene, 0));
    ivec2 pixel = ivec2(uv * size);
    vec4 stored = texelFetch(scene, pixel, 0);
    vec3 light = in_range(stored.rgb);
#if SMOOTH_EDGES
    light = smoothed(light, uv, 1 / size);
#endif
    if (settings.y > 0) light = mix(light, textureLod(bloom, uv, 0.0).rgb, settings.y);
    light *= settings.x;

    // The tone curve is linear in the shadows and never quite white, so bright cores keep some
    // shape and colour.
    vec3 mapped = light * (1 + 0.5 * light) / (1 + light * (0.9 + 0.5 * light));
    // Alpha from 0 to -1 marks a display colour, which is shown as it is.
    float displayed = stored.a < 0.0 ? min(-stored.a, 1.0) : 0.0;
    mapped = mix(mapped, min(in_range(stored.rgb), 1.0), displayed);
    vec3 srgb = mix(12.92 * mapped, 1.055 * pow(mapped, vec3(1 / 2.4)) - 0.055,
                    greaterThan(mapped, vec3(0.0031308)));

    // Ordered dither of under half an 8-bit step hides banding in dark gradients.
    float noise = fract(dot(vec2(pixel) + 0.5, vec2(0.75487767, 0.56984029))) - 0.5;
    return vec4(srgb + noise * (0.98 / 255) * (1.0 - displayed), 1);
}
