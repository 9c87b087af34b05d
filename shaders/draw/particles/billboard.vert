#version 450 core
layout(location = 0) in vec4 billboard; // In pixels: the centre, the depth and the radius.
layout(location = 1) in vec4 peak;
uniform vec4 viewport;
flat out vec4 light;
flat out vec3 disc;

void main() {
    // GL may drop a point whose centre is off screen. Moved to the edge, it covers no less.
    vec2 centre = clamp(billboard.xy, vec2(0.01), viewport.zw - 0.01);
    bool visible = all(lessThan(abs(centre - billboard.xy), vec2(billboard.w)));
    gl_Position =
        visible ? vec4(2 * centre / viewport.zw - 1, 2 * billboard.z - 1, 1) : vec4(2, 2, 2, 1);
    gl_PointSize = max(2 * billboard.w, 1.0);
    light = peak;
    disc = vec3(viewport.xy + billboard.xy, 1 / billboard.w);
}
