#version 450 core
// One full-screen triangle, behind everything.
uniform mat4 view, projection;
out vec3 ray;

void main() {
    vec2 corner = 4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    ray = vec3(corner / vec2(projection[0].x, projection[1].y), -1.0) * mat3(view);
    gl_Position = vec4(corner, 0.99999, 1.0);
}
