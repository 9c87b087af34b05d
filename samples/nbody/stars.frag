#version 450 core
flat in vec3 light;
out vec4 colour;

void main() {
    // Close to a Gaussian, but nothing at the sprite's edge. Its mean over the square is 0.13.
    vec2 offset = 2 * gl_PointCoord - 1;
    float rest = max(1 - dot(offset, offset), 0.0);
    colour = vec4(light * rest * (rest * rest) * (rest * rest), 0);
}
