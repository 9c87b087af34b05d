#version 450 core
// An impostor: a quad that bounds a ball's outline. For its reflection, the eye is mirrored below
// the floor.
layout(location = 0) in vec4 sphere;
layout(location = 1) in vec4 colour;
uniform mat4 view, projection;
uniform vec3 eye;
uniform bool mirrored;
flat out vec4 ball, material;
out vec3 ray;

void main() {
    ball = sphere;
    material = colour;
    vec3 to_centre = sphere.xyz - eye;
    float cos_squared = max(1.0 - sphere.w * sphere.w / dot(to_centre, to_centre), 0.0);
    vec3 right = normalize(vec3(-to_centre.z, 0.0, to_centre.x + 1e-6));
    vec3 up = normalize(cross(right, to_centre));
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    ray = cos_squared * to_centre +
          sphere.w * sqrt(cos_squared) * (corner.x * right + corner.y * up);
    vec3 point = (eye + ray) * vec3(1.0, mirrored ? -1.0 : 1.0, 1.0);
    gl_Position = projection * view * vec4(point, 1.0);
}
