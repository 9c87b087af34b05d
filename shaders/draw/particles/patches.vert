#version 450 core
// Two triangles over each patch of the image that has anything in it.
layout(std430, binding = 0) readonly buffer Patches {
    uint used[];
};
uniform vec4 patches; // How many are in a row, the side of one, and the image's size.
out vec2 pixel;

void main() {
    int number = gl_VertexID / 6, across = int(patches.x);
    ivec2 corner = (ivec2(50, 44) >> gl_VertexID % 6) & 1;
    pixel = vec2(ivec2(number % across, number / across) + corner) * patches.y;
    pixel = min(pixel, patches.zw);
    gl_Position = used[number] != 0u ? vec4(2 * pixel / patches.zw - 1, 0, 1) : vec4(2, 2, 2, 1);
}
