#version 450 core
// A rectangle in the bottom right corner.
uniform vec2 viewport;
uniform vec2 shape; // Its sides; the longer is 1.
out vec2 position;

void main() {
    position = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float side = 0.2 * min(viewport.x, viewport.y);
    vec2 pixel = vec2(viewport.x, 0) + side * (vec2(-0.12, 0.12) + shape * (position - vec2(1, 0)));
    gl_Position = vec4(2 * pixel / viewport - 1, 0, 1);
}
