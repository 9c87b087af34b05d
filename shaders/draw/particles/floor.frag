#version 450 core
layout(binding = 0) uniform sampler2D shadows;
uniform bool shadowed;
uniform vec4 disc;
uniform vec3 grid; // Half the width and depth of the grid, and the spacing of its lines.
uniform vec3 sun, sky, background;
in vec4 coords;
out vec4 colour;

void main() {
    vec2 visibility = shadowed ? textureLod(shadows, coords.zw, 0.0).xy : vec2(1);
    vec3 light = sun * visibility.x + sky * visibility.y;

    vec2 pixel = fwidth(coords.xy), inside = grid.xy - abs(coords.xy);
    if (grid.z > 0 && all(greaterThan(inside, -pixel))) {
        vec2 lines = 1 - abs(fract(inside / grid.z + 0.5) - 0.5) * grid.z / pixel;
        light *= 1.15 + 0.3 * max(max(lines.x, lines.y), 0.0);
    }

    float fade = max(1 - dot(coords.xy, coords.xy) / (disc.w * disc.w), 0.0);
    fade *= fade;
    colour = vec4(mix(background, light, fade * fade), 1);
}
