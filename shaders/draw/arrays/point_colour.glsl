#include "colours.glsl"
uniform vec3 light;

vec3 colour_of_height(float height) {
    float t = 0.5 + 3 * height * inversesqrt(1 + 36 * height * height);
    vec3 colour = mix(vec3(0.004, 0.008, 0.09), vec3(0.02, 0.22, 0.75), smoothstep(0.1, 0.45, t));
    colour = mix(colour, vec3(0.9, 0.16, 0.45), smoothstep(0.42, 0.7, t));
    return mix(colour, vec3(3.0, 1.3, 0.35), smoothstep(0.66, 0.9, t));
}

vec4 point_colour(uint bits) {
    if (code == code_light) return vec4(light, 1);
    if (code == code_height) return vec4(colour_of_height(uintBitsToFloat(bits)), 1);
    // An alpha of -1 marks a display colour, as Blend::display would.
    return vec4(to_target(vec4(map_colour(unpack_colour(bits)).rgb, 1)).rgb, in_scene ? -1 : 1);
}
