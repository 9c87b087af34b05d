#version 450 core
// Four filtered taps, which between them cover up to sixteen texels.
layout(binding = 0) uniform sampler2D image;
uniform vec4 settings; // The radius in the image's texels, and the opacity.

vec4 shade(vec2 uv) {
    vec2 offset = settings.x / vec2(textureSize(image, 0));
    vec3 sum = textureLod(image, uv + offset, 0.0).rgb + textureLod(image, uv - offset, 0.0).rgb;
    offset.x = -offset.x;
    sum += textureLod(image, uv + offset, 0.0).rgb + textureLod(image, uv - offset, 0.0).rgb;
    // One overflowing pixel must not spread infinity over the picture.
    return settings.y * vec4(min(0.25 * sum, 6e4), 1);
}
