#version 450 core
// Copies what kernels rasterised into the framebuffer. Each texel has a colour, packed as in
// add_light.glsl, and a depth, which is 0 where there is no sphere.
layout(binding = 0) uniform usampler2D image;
in vec2 pixel;
out vec4 colour;

void main() {
    uvec2 words = texelFetch(image, ivec2(pixel), 0).xy;
    if (words.y == 0u) discard;
    float scale = uintBitsToFloat(((words.x >> 27) + 103u) << 23);
    colour = vec4(vec3((words.xxx >> uvec3(0, 9, 18)) & 511u) * scale, 1);
    gl_FragDepth = uintBitsToFloat(words.y);
}
