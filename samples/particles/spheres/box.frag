#version 450 core
in float height;
out vec4 colour;

void main() {
    // Like the edges of glass, which fade as they rise.
    float low = 0.5 - 0.5 * height;
    colour = vec4(vec3(0.6, 0.8, 1.0) * (0.012 + 0.1 * low * low), 0);
}
