#version 450 core
uniform vec4 settings; // The colour to clear to.

vec4 shade(vec2 uv) {
    return settings;
}
