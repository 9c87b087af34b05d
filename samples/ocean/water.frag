#version 450 core
layout(binding = 0) uniform sampler2D light;
in vec2 uv;
in vec3 glow;
in vec4 haze;
out vec4 colour;

void main() {
    vec4 surface = textureLod(light, uv, 0.0);
    colour = vec4(mix(surface.rgb + surface.a * glow, haze.rgb, haze.a), 1);
}
