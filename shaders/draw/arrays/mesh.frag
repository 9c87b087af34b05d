#version 450 core
// Lights both sides of a surface, by lamps that move with the camera.
#include "colours.glsl"
uniform bool wireframe, solid, perspective;
uniform vec4 wire_colour;
in vec3 seen, normal, barycentric;
in vec4 tint;
out vec4 colour;

vec3 lit(vec3 albedo, vec3 n, vec3 to_eye) {
    const vec3 key = vec3(-0.45, 0.62, 0.643), fill = vec3(0.8, -0.1, 0.592);
    vec3 light = vec3(1.25, 1.2, 1.12) * max(dot(n, key), 0.0) +
                 vec3(0.24, 0.28, 0.36) * max(dot(n, fill), 0.0) +
                 mix(vec3(0.04), vec3(0.16, 0.18, 0.23), 0.5 + 0.5 * n.y);
    float highlight = pow(max(dot(n, normalize(key + to_eye)), 0.0), 48.0);
    float rim = pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 4.0);
    return albedo * light + 0.16 * highlight + vec3(0.05, 0.065, 0.1) * rim;
}

void main() {
    // The triangle's own normal faces the eye. It serves where there is no other.
    vec3 to_eye = perspective ? -normalize(seen) : vec3(0, 0, 1);
    vec3 face = normalize(cross(normalize(dFdx(seen)), normalize(dFdy(seen))));
    face = any(isnan(face)) ? to_eye : dot(face, to_eye) < 0.0 ? -face : face;
    vec3 n = dot(normal, normal) > 1e-6 ? normalize(dot(normal, face) < 0.0 ? -normal : normal) : face;

    vec3 albedo = map_colour(tint).rgb;
    if (wireframe) {
        vec3 pixels = barycentric / max(fwidth(barycentric), 1e-6);
        float wire = clamp(1.05 - min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
        if (solid) albedo = mix(albedo, wire_colour.rgb, wire * wire_colour.a);
        else if (wire < 0.35) discard;
    }
    vec3 light = lit(to_linear(albedo), n, to_eye);
    colour = vec4(in_scene ? light : pow(light / 1.4, vec3(1.0 / 2.2)), 1);
}
