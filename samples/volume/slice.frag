#version 450 core
layout(binding = 0) uniform sampler3D voxels; // The texture that kernels write and march through.
uniform float depth;
in vec2 position;
out vec4 colour;

void main() {
    float value = textureLod(voxels, vec3(position, depth), 0.0).r;
    colour = vec4(vec3(0.012, 0.014, 0.022) + 0.8 * value * value, 1);
}
