#version 450 core
// Comes before both fragment shaders: the sky, and a polished floor at y = 0.
layout(binding = 0) uniform samplerCube sky;
layout(binding = 1) uniform sampler2D floor_light;
uniform float floor_side;
uniform float pixel_angle; // Radians.
uniform vec3 eye;
out vec4 pixel;

const float far = 100.0;

float fresnel(float facing) {
    float away = 1.0 - facing;
    return away * away * away * away;
}

vec3 light_on_floor(vec2 place) {
    return textureLod(floor_light, place / floor_side + 0.5, 0.0).rgb;
}

// The floor at the end of a ray that falls with this slope, and mirrors `above`. Its joints fade
// as a pixel, which is `spread` radians wide, grows to cover them.
vec3 floor_at(vec2 place, float reach, float slope, float spread, vec3 above) {
    vec2 inward = abs(fract(vec2(place.x + place.y, place.x - place.y) * 0.8) - 0.5);
    float blur = reach * spread / slope;
    float joint = clamp((0.008 - min(inward.x, inward.y)) / blur + 0.7, 0.0, 1.0) /
                  (1.0 + 40.0 * blur);
    return mix(light_on_floor(place), above, 0.16 + 0.84 * fresnel(slope)) * (1.0 - 0.8 * joint);
}

// The light along a ray that meets no ball, and how far it goes.
vec4 surroundings(vec3 from, vec3 way, float spread) {
    vec3 above = textureLod(sky, vec3(way.x, abs(way.y), way.z), 0.0).rgb;
    if (way.y > -1e-4) return vec4(above, far);
    float reach = from.y / -way.y;
    vec2 place = from.xz + reach * way.xz;
    return vec4(floor_at(place, reach, -way.y, spread, above), min(reach, far));
}

// The root of the light is fit to be shown as it is. Alpha carries the distance.
void finish(vec3 light, float reach) {
    pixel = vec4(sqrt(max(light, 0.0)), reach);
}
