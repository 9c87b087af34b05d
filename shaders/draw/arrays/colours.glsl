// What the draws of device data share. Colours are sRGB and not premultiplied, until `to_target`.
#include <baton/colour_map.glsl>
#include "srgb.glsl"
const int code_rgba = 0, code_shade = 1, code_light = 2, code_height = 3; // As in colours.hpp.
uniform int code, colours;
uniform vec3 nan_colour;
uniform bool in_scene; // Whether the target is a canvas's scene, which holds linear light.

// An element's 32 bits, in a form that can be interpolated. A shade's y marks NaN.
vec4 unpack_colour(uint bits) {
    if (code == code_rgba) return unpackUnorm4x8(bits);
    float shade = uintBitsToFloat(bits);
    return vec4(max(shade, 0.0), shade < 0.0, 0, 1);
}

vec4 map_colour(vec4 unpacked) {
    if (code == code_rgba) return unpacked;
    return vec4(unpacked.y > 0.5 ? nan_colour : colour_map(colours, unpacked.x), 1);
}

vec4 to_target(vec4 colour) {
    return vec4(in_scene ? to_linear(colour.rgb) : colour.rgb, 1) * colour.a;
}

// A scene blends in linear light, where the soft edges of a thin bright stroke would look bold.
float even_opacity(vec4 ink) {
    return in_scene ? mix(ink.a, ink.a * ink.a, dot(ink.rgb, vec3(0.21, 0.72, 0.07))) : ink.a;
}

vec4 over(vec4 front, vec4 back) {
    float alpha = mix(back.a, 1.0, front.a);
    return vec4(mix(back.rgb * back.a, front.rgb, front.a) / max(alpha, 1e-6), alpha);
}

bool within(vec2 pixel, vec4 box) {
    return all(greaterThanEqual(pixel, box.xy)) && all(lessThan(pixel, box.xy + box.zw));
}

float rounded_coverage(vec2 pixel, vec4 box, float radius) {
    vec2 past = max(abs(pixel - box.xy - 0.5 * box.zw) - 0.5 * box.zw + radius, 0.0);
    return clamp(radius + 0.5 - length(past), 0.0, 1.0);
}
