#version 450 core
// A polygon of 24 corners, as one strip that goes from side to side.
uniform mat4 view, projection;
uniform vec4 disc;   // The centre and the radius.
uniform vec4 region; // Of the shadow map: the least x and z, then the width and depth.
out vec4 coords;     // xy: the offset from the centre. zw: the shadow map's coordinates.

void main() {
    int corner = (gl_VertexID + 1) / 2 * ((gl_VertexID & 1) == 0 ? 1 : -1);
    float angle = radians(15.0) * float(corner);
    vec2 offset = disc.w * vec2(cos(angle), sin(angle)), world = disc.xz + offset;
    coords = vec4(offset, (world - region.xy) / region.zw);
    gl_Position = projection * view * vec4(world.x, disc.y, world.y, 1);
}
