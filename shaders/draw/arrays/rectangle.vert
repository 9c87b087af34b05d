#version 450 core
// A strip of two triangles.
uniform vec4 rectangle; // x, y, width and height, in pixels.
uniform vec2 viewport;
uniform float depth;
out vec2 pixel;

void main() {
    pixel = rectangle.xy + rectangle.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, depth, 1);
}
