#version 450 core
// A polygon of 24 corners, as one strip that goes from side to side.
uniform mat4 view, projection;
uniform vec4 disc; // The centre and the radius.
out vec2 offset;

void main() {
    int corner = (gl_VertexID + 1) / 2 * ((gl_VertexID & 1) == 0 ? 1 : -1);
    float angle = radians(15.0) * float(corner);
    offset = disc.w * vec2(cos(angle), sin(angle));
    gl_Position = projection * view * vec4(disc.xyz + vec3(offset.x, 0, offset.y), 1);
}
