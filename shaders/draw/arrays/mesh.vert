#version 450 core
#include "colours.glsl"
struct Vertex {
    vec3 position;
    uint colour;
    vec3 normal;
};
layout(std430, binding = 0) readonly buffer Vertices { Vertex vertices[]; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 2) readonly buffer Faces { uint face_colours[]; };
uniform mat4 view, projection;
// Triangles that have edges or colours of their own share no vertices, so the draw is not indexed.
uniform bool unshared, colours_faces;
out vec3 seen, normal, barycentric;
out vec4 tint;

void main() {
    Vertex vertex = vertices[unshared ? indices[gl_VertexID] : uint(gl_VertexID)];
    seen = (view * vec4(vertex.position, 1)).xyz;
    normal = mat3(view) * vertex.normal * inversesqrt(max(dot(vertex.normal, vertex.normal), 1e-30));
    barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    tint = unpack_colour(colours_faces ? face_colours[gl_VertexID / 3] : vertex.colour);
    gl_Position = projection * vec4(seen, 1);
}
