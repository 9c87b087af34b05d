#version 450 core
// Four filtered taps, which between them cover up to sixteen texels.
layout(binding = 0) uniform sampler2D image;
uniform vec4 settings; // The radius in the image's texels, and the opacity.

// One pixel that is not finite must not spread over the picture. Display colours do not glow.
vec3 tap(vec2 uv) {
    vec4 light = textureLod(image, uv, 0.0);
    if (any(isnan(light.rgb)) || any(isinf(light.rgb))) return vec3(0);
    return light.a < 0.0 ? vec3(0) : max(light.rgb, 0.0);
}

vec4 shade(vec2 uv) {
    vec2 up = settings.x / vec2(textureSize(image, 0)), down = vec2(up.x, -up.y);
    vec3 sum = tap(uv + up) + tap(uv - up) + tap(uv + down) + tap(uv - down);
    return settings.y * vec4(min(0.25 * sum, 6e4), 1);
}
