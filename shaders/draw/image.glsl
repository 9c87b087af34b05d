#version 450 core
// Stretches an image over the target.
layout(binding = 0) uniform sampler2D image;
uniform vec4 settings; // x is 1 for a grey image.

vec4 shade(vec2 uv) {
    vec4 colour = texture(image, uv);
    if (settings.x > 0.0) colour.gb = colour.rr;
    return colour;
}
