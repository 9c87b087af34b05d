#version 450 core
layout(binding = 0) uniform sampler2D shadows;
uniform bool shadowed;
uniform vec4 disc;
uniform vec3 ruled; // Half the width and depth of the ruled part, and the side of a square.
uniform vec3 sun, sky, background;
in vec4 place;
out vec4 colour;

void main() {
    vec2 share = shadowed ? textureLod(shadows, place.zw, 0.0).xy : vec2(1);
    vec3 light = sun * share.x + sky * share.y;

    vec2 pixel = fwidth(place.xy), inside = ruled.xy - abs(place.xy);
    if (ruled.z > 0 && all(greaterThan(inside, -pixel))) {
        vec2 lines = 1 - abs(fract(inside / ruled.z + 0.5) - 0.5) * ruled.z / pixel;
        light *= 1.15 + 0.3 * max(max(lines.x, lines.y), 0.0);
    }

    float pool = max(1 - dot(place.xy, place.xy) / (disc.w * disc.w), 0.0);
    pool *= pool;
    colour = vec4(mix(background, light, pool * pool), 1);
}
