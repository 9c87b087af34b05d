#version 450 core
uniform bool glows;
flat in vec4 light;
flat in vec3 disc; // The centre, and one over the radius.
out vec4 colour;

void main() {
    // Close to a Gaussian, but nothing at the edge. Its mean over the disc is 1/6, or else 1/3.
    vec2 offset = (gl_FragCoord.xy - disc.xy) * disc.z;
    float rest = max(1 - dot(offset, offset), 0.0), square = rest * rest;
    colour = light * (glows ? rest * square * square : square);
}
