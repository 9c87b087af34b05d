#version 450 core
// A polygon of 24 corners, as one strip that goes from side to side.
uniform mat4 view, projection;
uniform vec4 disc;   // The centre and the radius.
uniform vec4 region; // Of the shadows.
out vec4 place;      // From the centre; then within the region.

void main() {
    int turn = (gl_VertexID + 1) / 2 * ((gl_VertexID & 1) == 0 ? 1 : -1);
    float angle = radians(15.0) * float(turn);
    vec2 offset = disc.w * vec2(cos(angle), sin(angle)), world = disc.xz + offset;
    place = vec4(offset, (world - region.xy) / region.zw);
    gl_Position = projection * view * vec4(world.x, disc.y, world.y, 1);
}
