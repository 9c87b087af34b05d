#version 450 core
layout(location = 0) in vec3 position;
uniform mat4 view, projection;
uniform vec2 viewport;
uniform float size;
uniform bool by_height;
uniform vec3 fixed_colour;
flat out vec3 tint;
flat out float pixels;

vec3 colour_of_height(float height) {
    float t = 0.5 + 3 * height * inversesqrt(1 + 36 * height * height);
    vec3 colour = mix(vec3(0.004, 0.008, 0.09), vec3(0.02, 0.22, 0.75), smoothstep(0.1, 0.45, t));
    colour = mix(colour, vec3(0.9, 0.16, 0.45), smoothstep(0.42, 0.7, t));
    return mix(colour, vec3(3.0, 1.3, 0.35), smoothstep(0.66, 0.9, t));
}

void main() {
    gl_Position = projection * view * vec4(position, 1);
    pixels = max(0.5 * size * projection[1][1] * viewport.y / gl_Position.w, 1.0);
    gl_PointSize = pixels;
    tint = by_height ? colour_of_height(position.y) : fixed_colour;
}
