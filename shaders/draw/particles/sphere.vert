#version 450 core
// Two triangles round each sphere. The names are those of lens.hpp and sphere_kernels.cuh.
struct Sphere {
    float x, y, z, radius;
    uint root_colour, light;
};
layout(std430, binding = 0) readonly buffer Spheres {
    Sphere spheres[];
};
uniform vec4 viewport;
uniform vec2 scale;
uniform vec4 shift;  // And the offset.
uniform vec4 of_z;   // w, then depth.
uniform vec4 slopes; // The step, then the origin.
flat out vec4 disc;  // The centre in pixels, then z and the radius.
flat out vec3 albedo;
flat out vec4 share; // Of sunlight and skylight; then the size of a pixel.

void main() {
    Sphere sphere = spheres[gl_VertexID / 6];
    float w = of_z.x * sphere.z + of_z.y, near = sphere.z - sphere.radius;
    float near_w = of_z.x * near + of_z.y;
    vec2 centre = (scale * vec2(sphere.x, sphere.y) + shift.xy * sphere.z + shift.zw) / w +
                  0.5 * viewport.zw;
    vec2 slope = centre * slopes.xy + slopes.zw;
    vec2 reach = sqrt(1 + slope * slope) * scale * (sphere.radius / near_w);

    int corner = gl_VertexID % 6;
    vec2 side = 2 * vec2((ivec2(50, 44) >> corner) & 1) - 1;
    vec2 at = clamp(2 * (centre + side * reach) / viewport.zw - 1, -1.0, 1.0);
    float nearest = (of_z.z * near + of_z.w) / near_w;
    gl_Position = sphere.radius > 0 ? vec4(at, 2 * nearest - 1, 1) : vec4(2, 2, 2, 1);

    disc = vec4(centre, sphere.z, sphere.radius);
    albedo = unpackUnorm4x8(sphere.root_colour).rgb;
    albedo *= albedo;
    share = vec4(unpackUnorm2x16(sphere.light), w / scale);
}
