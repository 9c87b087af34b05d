#version 450 core
// Unpacks the light that kernels summed: three 9-bit channels and a shared exponent (RGB9_E5).
layout(binding = 0) uniform usampler2D image;

vec4 shade(vec2 uv) {
    uint word = texelFetch(image, ivec2(uv * vec2(textureSize(image, 0))), 0).x;
    float scale = uintBitsToFloat(((word >> 27) + 103u) << 23);
    return vec4(vec3(uvec3(word, word >> 9, word >> 18) & 511u) * scale, 0);
}
