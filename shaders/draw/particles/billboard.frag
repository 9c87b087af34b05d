#version 450 core
uniform bool additive;
flat in vec4 light;
flat in vec3 disc; // The centre, and one over the radius.
out vec4 colour;

void main() {
    // Close to a Gaussian, but 0 at the edge. Its mean over the disc is 1/6 if additive, else 1/3.
    vec2 offset = (gl_FragCoord.xy - disc.xy) * disc.z;
    float falloff = max(1 - dot(offset, offset), 0.0), square = falloff * falloff;
    colour = light * (additive ? falloff * square * square : square);
}
