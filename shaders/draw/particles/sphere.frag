#version 450 core
// The twin of SphereShape::ray and Lamps::shade in sphere_kernels.cuh.
uniform vec4 viewport, of_z, slopes;
uniform vec3 to_sun, up, sun, sky, ground;
flat in vec4 disc;
flat in vec3 albedo;
flat in vec4 share;
out vec4 colour;
// The triangles lie at the sphere's nearest point, so hidden pixels can be dropped early.
layout(depth_greater) out float gl_FragDepth;

vec3 around(float height) {
    return mix(ground, sky, height) * share.y;
}

void main() {
    vec2 at = gl_FragCoord.xy - viewport.xy;
    vec2 slope = at * slopes.xy + slopes.zw, offset = (at - disc.xy) * share.zw;
    float a = 1 + dot(slope, slope), b = dot(slope, offset);
    float discriminant = b * b - a * (dot(offset, offset) - disc.w * disc.w);
    if (discriminant < 0) discard;
    float hit = -(b + sqrt(discriminant)) / a, z = disc.z + hit;
    gl_FragDepth = (of_z.z * z + of_z.w) / (of_z.x * z + of_z.y);

    vec3 normal = (vec3(offset, 0) + vec3(slope, 1) * hit) / disc.w;
    vec3 gaze = vec3(slope, 1) * inversesqrt(a), direct = sun * share.x;
    vec3 diffuse = direct * max(0.85 * dot(normal, to_sun) + 0.15, 0.0) +
                   around(0.5 + 0.5 * dot(normal, up));

    float facing = -dot(normal, gaze), edge = (1 - facing) * (1 - facing);
    vec3 mirrored = gaze + normal * (2 * facing);
    float highlight = max(dot(mirrored, to_sun), 0.0);
    for (int i = 0; i < 5; ++i) highlight *= highlight;
    vec3 gloss = direct * (0.7 * highlight) +
                 around(smoothstep(-0.1, 0.2, dot(mirrored, up))) * (0.03 + 0.5 * edge * edge);
    colour = vec4(albedo * diffuse + gloss * clamp(0.125 * disc.w / share.w - 0.125, 0.0, 1.0), 1);
}
