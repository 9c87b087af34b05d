#version 450 core
// The twelve edges of the box, four along each axis.
uniform mat4 view, projection;
out float height;

void main() {
    vec3 corner = 2 * vec3((ivec3(gl_VertexID) >> ivec3(0, 1, 2)) & 1) - 1;
    int axis = gl_VertexID / 8;
    corner = axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx;
    height = corner.y;
    // Lift the bottom edges just off the floor, to avoid z-fighting.
    gl_Position = projection * view * vec4(corner.x, max(corner.y, -0.997), corner.z, 1);
}
