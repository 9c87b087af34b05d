#version 450 core
layout(location = 0) in vec4 place;  // Position, and speed over the usual speed.
layout(location = 1) in vec4 traits; // Youth, gas, dark, rank in luminosity.
uniform mat4 view, projection;
uniform vec2 viewport;
uniform float count, brightness;
uniform bool by_speed;
flat out vec3 light;

vec3 colour_of_kind() {
    vec3 star = mix(vec3(1.0, 0.56, 0.24), vec3(0.95, 0.8, 0.72), smoothstep(0.0, 0.45, traits.x));
    star = mix(star, vec3(0.24, 0.46, 1.25), smoothstep(0.3, 0.85, traits.x));
    // Among young stars, the odd glowing nebula.
    if (traits.x > 0.6 && gl_VertexID % 23 == 0) star = vec3(1.5, 0.3, 0.6);
    vec3 gas = mix(vec3(1.2, 0.35, 0.4), vec3(0.2, 0.7, 0.9), traits.x);
    return mix(mix(star, gas, traits.y), vec3(0.05, 0.025, 0.13), traits.z);
}

vec3 colour_of_speed() {
    vec3 colour = mix(vec3(1.1, 0.16, 0.08), vec3(1.0, 0.62, 0.25), smoothstep(0.2, 0.8, place.w));
    colour = mix(colour, vec3(0.25, 0.55, 1.3), smoothstep(0.8, 1.5, place.w));
    return colour * mix(1.0, 0.1, traits.z);
}

void main() {
    gl_Position = projection * view * vec4(place.xyz, 1);
    float pixels_per_unit = 0.5 * viewport.y * projection[1][1] / gl_Position.w;

    // Most stars are faint and a few stand out, as in a photograph. The mean is near 1.
    float luminosity = 0.5 + 0.9 * pow(traits.w, 4.0) + 14 * pow(traits.w, 48.0);
    // The fewer the stars, the larger and brighter each is, so that any count makes a picture.
    float diameter = 0.13 * pow(max(count, 200.0), -0.24) * pow(luminosity, 0.2);
    float flux = 0.05 * brightness * luminosity * pow(max(count, 200.0), -0.8);

    // A sprite below three pixels would flicker, so it grows and dims instead.
    float pixels = clamp(diameter * pixels_per_unit, 3.0, viewport.y / 40 + 3);
    gl_PointSize = pixels;
    float peak = min(flux * pow(pixels_per_unit / pixels, 2.0) / 0.13, 20 * brightness * luminosity);
    light = peak * (by_speed ? colour_of_speed() : colour_of_kind());
}
