#version 450 core
// Two triangles round each sphere. The names are those of camera_transform.hpp and spheres.cuh.
struct Sphere {
    float x, y, z, radius;
    uint sqrt_albedo, visibility;
};
layout(std430, binding = 0) readonly buffer Spheres {
    Sphere spheres[];
};
uniform vec4 viewport;
uniform vec2 scale;
uniform vec4 shift;   // xy: shift. zw: offset.
uniform vec4 z_terms; // xy: w_of_z. zw: depth_of_z.
uniform vec4 slopes;  // xy: slope_step. zw: slope_origin.
flat out vec4 disc;   // The centre in pixels, then z and the radius.
flat out vec3 albedo;
flat out vec4 extras; // xy: the fractions of sunlight and skylight. zw: a pixel's size.

void main() {
    // Find the sphere's bounding box on screen.
    Sphere sphere = spheres[gl_VertexID / 6];
    float w = z_terms.x * sphere.z + z_terms.y, near = sphere.z - sphere.radius;
    float near_w = z_terms.x * near + z_terms.y;
    vec2 centre = (scale * vec2(sphere.x, sphere.y) + shift.xy * sphere.z + shift.zw) / w +
                  0.5 * viewport.zw;
    vec2 slope = centre * slopes.xy + slopes.zw;
    vec2 half_size = sqrt(1 + slope * slope) * scale * (sphere.radius / near_w);

    // Put this vertex at a corner of the box, at the sphere's nearest depth.
    int corner = gl_VertexID % 6;
    vec2 side = 2 * vec2((ivec2(50, 44) >> corner) & 1) - 1;
    vec2 at = clamp(2 * (centre + side * half_size) / viewport.zw - 1, -1.0, 1.0);
    float nearest = (z_terms.z * near + z_terms.w) / near_w;
    gl_Position = sphere.radius > 0 ? vec4(at, 2 * nearest - 1, 1) : vec4(2, 2, 2, 1);

    disc = vec4(centre, sphere.z, sphere.radius);
    albedo = unpackUnorm4x8(sphere.sqrt_albedo).rgb;
    albedo *= albedo;
    extras = vec4(unpackUnorm2x16(sphere.visibility), w / scale);
}
