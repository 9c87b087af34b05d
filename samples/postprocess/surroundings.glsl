#version 450 core
// Prepended to both shaders that make pixels: the sky, and a polished floor at y = 0.
layout(binding = 0) uniform samplerCube sky;
layout(binding = 1) uniform sampler2D floor_light;
uniform float floor_side;
uniform float pixel_angle; // Radians.
uniform vec3 eye;

const float far = 100.0;

float fresnel(float facing) {
    float away = 1.0 - facing;
    return away * away * away * away;
}

vec3 light_on_floor(vec2 position) {
    return textureLod(floor_light, position / floor_side + 0.5, 0.0).rgb;
}

// The floor's colour where a ray with this downward slope hits it. `above` is the light that it
// reflects. The grout between tiles fades as a pixel, `spread` radians wide, grows to cover it.
vec3 floor_at(vec2 position, float ray_length, float slope, float spread, vec3 above) {
    vec2 inward = abs(fract(vec2(position.x + position.y, position.x - position.y) * 0.8) - 0.5);
    float blur = ray_length * spread / slope;
    float grout = clamp((0.008 - min(inward.x, inward.y)) / blur + 0.7, 0.0, 1.0) /
                  (1.0 + 40.0 * blur);
    return mix(light_on_floor(position), above, 0.16 + 0.84 * fresnel(slope)) * (1.0 - 0.8 * grout);
}

// The light along a ray that hits no ball, with the distance to its hit in alpha.
vec4 surroundings(vec3 from, vec3 direction, float spread) {
    vec3 above = textureLod(sky, vec3(direction.x, abs(direction.y), direction.z), 0.0).rgb;
    if (direction.y > -1e-4) return vec4(above, far);
    float ray_length = from.y / -direction.y;
    vec2 position = from.xz + ray_length * direction.xz;
    return vec4(floor_at(position, ray_length, -direction.y, spread, above), min(ray_length, far));
}

// The square root of the light (gamma 2, ready for display), and the distance in alpha.
vec4 stored_pixel(vec3 light, float ray_length) {
    return vec4(sqrt(max(light, 0.0)), ray_length);
}
