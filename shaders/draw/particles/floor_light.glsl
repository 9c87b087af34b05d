layout(binding = 0) uniform sampler2D shadows;
uniform bool shadowed;
uniform vec4 disc;   // The centre and the radius.
uniform vec4 region; // Of the shadow map: the least x and z, then the width and depth.
uniform vec3 grid;   // Half the width and depth of the grid, and the spacing of its lines.
uniform vec3 sun, sky, background;

// `pixel` is how much of the floor one covers.
vec4 floor_light(vec2 offset, vec2 pixel) {
    vec2 visibility = vec2(1);
    if (shadowed) visibility = textureLod(shadows, (disc.xz + offset - region.xy) / region.zw, 0.0).xy;
    vec3 light = sun * visibility.x + sky * visibility.y;

    vec2 inside = grid.xy - abs(offset);
    if (grid.z > 0 && all(greaterThan(inside, -pixel))) {
        vec2 lines = 1 - abs(fract(inside / grid.z + 0.5) - 0.5) * grid.z / pixel;
        light *= 1.15 + 0.3 * max(max(lines.x, lines.y), 0.0);
    }

    float fade = max(1 - dot(offset, offset) / (disc.w * disc.w), 0.0);
    fade *= fade;
    return vec4(mix(background, light, fade * fade), 1);
}
