#version 450 core
// A square around a ball's outline. A reflection is the ball as an eye below the floor sees it.
layout(location = 0) in vec4 place;
layout(location = 1) in vec4 colour;
uniform mat4 view, projection;
uniform vec3 eye;
uniform bool mirrored;
flat out vec4 ball, paint;
out vec3 ray;

void main() {
    ball = place;
    paint = colour;
    vec3 ahead = place.xyz - eye;
    float share = max(1.0 - place.w * place.w / dot(ahead, ahead), 0.0);
    vec3 right = normalize(vec3(-ahead.z, 0.0, ahead.x + 1e-6));
    vec3 up = normalize(cross(right, ahead));
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    ray = share * ahead + place.w * sqrt(share) * (corner.x * right + corner.y * up);
    vec3 point = (eye + ray) * vec3(1.0, mirrored ? -1.0 : 1.0, 1.0);
    gl_Position = projection * view * vec4(point, 1.0);
}
