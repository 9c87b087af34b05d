#version 450 core
layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D glow;
uniform float exposure;
uniform float bloom;
in vec2 uv;
out vec4 colour;

void main() {
    vec3 light = clamp(texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 6e4);
    if (bloom > 0) light = mix(light, textureLod(glow, uv, 0.0).rgb, bloom);
    light *= exposure;

    // Linear in the shadows and never quite white, so bright cores keep some shape and colour.
    vec3 shown = light * (1 + 0.5 * light) / (1 + light * (0.9 + 0.5 * light));
    vec3 srgb = mix(12.92 * shown, 1.055 * pow(shown, vec3(1 / 2.4)) - 0.055,
                    greaterThan(shown, vec3(0.0031308)));

    // Under half a level of ordered noise hides bands in dark gradients.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.75487767, 0.56984029))) - 0.5;
    colour = vec4(srgb + noise * (0.98 / 255), 1);
}
