#version 450 core
// A field or an image, over its background. Lengths are in pixels.
#include "colours.glsl"
layout(std430, binding = 0) readonly buffer Cells { uint cell_colours[]; };
uniform vec2 cells;
uniform vec2 origin, cell_size; // Of those cells. The height is negative if row 0 is at the top.
uniform vec4 visible;           // x, y, width and height.
uniform vec4 background, outline;
uniform bool blended;
uniform vec2 viewport;

vec4 cell_at(ivec2 cell) {
    cell = clamp(cell, ivec2(0), ivec2(cells) - 1);
    vec4 value = unpack_colour(cell_colours[cell.y * int(cells.x) + cell.x]);
    return vec4(value.rgb * value.a, value.a);
}

// A neighbour that is NaN counts as the cell itself.
vec4 neighbour(ivec2 cell, vec4 own) {
    vec4 value = cell_at(cell);
    return code == code_shade && value.y > 0.0 ? own : value;
}

vec3 grid_colour(vec2 centre) {
    vec2 at = (centre - origin) / cell_size;
    vec4 value = cell_at(ivec2(at));
    if (blended && (code != code_shade || value.y == 0.0)) {
        ivec2 low = ivec2(floor(at - 0.5));
        vec2 weight = at - 0.5 - vec2(low);
        value = mix(mix(neighbour(low, value), neighbour(low + ivec2(1, 0), value), weight.x),
                    mix(neighbour(low + ivec2(0, 1), value), neighbour(low + 1, value), weight.x),
                    weight.y);
    }
    // A checkerboard shows through what is clear.
    ivec2 square = ivec2(centre) / 8;
    return map_colour(value).rgb + (1.0 - value.a) * ((square.x + square.y & 1) == 0 ? 0.4 : 0.6);
}

vec4 shade(vec2 uv) {
    vec2 centre = floor(uv * viewport) + 0.5;
    vec4 colour = background;
    if (within(centre, visible)) colour = vec4(grid_colour(centre), 1);
    else if (within(centre, visible + vec4(-1, -1, 2, 2))) colour = over(outline, background);
    return to_target(colour);
}
