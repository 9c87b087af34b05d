#version 450 core
// Writes one value as both colour and depth, for a target that has either.
layout(binding = 0) uniform sampler2D from;
in vec2 uv;
out vec4 colour;

void main() {
    ivec2 size = textureSize(from, 0);
    float depth = texelFetch(from, min(ivec2(uv * vec2(size)), size - 1), 0).r;
    colour = vec4(depth);
    gl_FragDepth = depth;
}
