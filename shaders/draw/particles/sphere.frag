#version 450 core
// Does the same as SphereShape::ray and ViewLighting::shade in spheres.cuh.
uniform vec4 viewport, z_terms, slopes;
uniform vec3 to_sun, up, sun, sky, ground;
flat in vec4 disc;
flat in vec3 albedo;
flat in vec4 extras;
out vec4 colour;
// The triangles lie at the sphere's nearest point, so hidden pixels can be dropped early.
layout(depth_greater) out float gl_FragDepth;

vec3 ambient(float height) {
    return mix(ground, sky, height) * extras.y;
}

void main() {
    // Intersect the pixel's ray with the sphere.
    vec2 at = gl_FragCoord.xy - viewport.xy;
    vec2 slope = at * slopes.xy + slopes.zw, offset = (at - disc.xy) * extras.zw;
    float a = 1 + dot(slope, slope), b = dot(slope, offset);
    float discriminant = b * b - a * (dot(offset, offset) - disc.w * disc.w);
    if (discriminant < 0) discard;
    float hit = -(b + sqrt(discriminant)) / a, z = disc.z + hit;
    gl_FragDepth = (z_terms.z * z + z_terms.w) / (z_terms.x * z + z_terms.y);

    // Diffuse: wrapped sunlight, and ambient light from the sky and the ground.
    vec3 normal = (vec3(offset, 0) + vec3(slope, 1) * hit) / disc.w;
    vec3 view_direction = vec3(slope, 1) * inversesqrt(a), direct = sun * extras.x;
    vec3 diffuse = direct * max(0.85 * dot(normal, to_sun) + 0.15, 0.0) +
                   ambient(0.5 + 0.5 * dot(normal, up));

    // Specular: the sun's highlight, and the sky's reflection with a Fresnel term.
    float facing = -dot(normal, view_direction), grazing = (1 - facing) * (1 - facing);
    vec3 reflected = view_direction + normal * (2 * facing);
    float highlight = max(dot(reflected, to_sun), 0.0);
    for (int i = 0; i < 5; ++i) highlight *= highlight;
    vec3 specular = direct * (0.7 * highlight) +
                    ambient(smoothstep(-0.1, 0.2, dot(reflected, up))) *
                        (0.03 + 0.5 * grazing * grazing);
    float specular_weight = clamp(0.125 * disc.w / extras.w - 0.125, 0.0, 1.0);
    colour = vec4(albedo * diffuse + specular * specular_weight, 1);
}
