#version 450 core
// A colour map's bar, with its ticks and title. Lengths are in pixels.
#include "colours.glsl"
#include "digits.glsl"
layout(binding = 0) uniform sampler2D title; // Its coverage, row 0 at the top.
uniform vec4 rectangle, bar;                 // x, y, width and height.
uniform vec2 title_size;
uniform float text;                          // The height of a digit.
uniform vec4 panel, pen;
in vec2 pixel;
out vec4 colour;

// How much of a pixel is covered by the ticks and their numbers, beside `scale`, or by the word
// "NaN", beside the swatch.
float text_coverage(vec2 pixel, vec4 scale, vec4 swatch, float widest) {
    float x = pixel.x - (bar.x + bar.z), start = round(0.7 * text), height = text;
    int glyph = -1;
    vec2 p;
    if (has_nan != 0 && pixel.y < swatch.y + swatch.w) {
        int number = int(floor((x - start) / (advance(0) * text)));
        if (number >= 0 && number < 3) glyph = number == 1 ? small_a : capital_n;
        p = vec2(x - start - float(number) * advance(0) * text,
                 pixel.y - swatch.y - floor((swatch.w - text) / 2.0));
    }
    for (int tick = 0; tick < tick_count; ++tick) {
        float thick = max(floor(text / 10.0), 1.0);
        float y = pixel.y - scale.y - round(ticks[tick].position * (scale.w - thick));
        if (abs(y) > text) continue;
        if (x < 0.4 * text && y >= 0.0 && y < thick) return 0.7;

        height = min(text, 5.5 * text / widest); // Long numbers are written smaller.
        p = vec2(x - start - (widest - label_width(tick)) * height,
                 y + floor((height - thick) / 2.0));
        glyph = glyph_at(tick, p, height);
        if (glyph >= 0) break;
    }
    return glyph < 0 ? 0.0 : glyph_coverage(glyph, p, height);
}

// The title reads upward.
float title_coverage(vec2 pixel, float x) {
    vec2 corner = round(vec2(x, bar.y + 0.5 * (bar.w - title_size.y)));
    if (!within(pixel, vec4(corner, title_size))) return 0.0;
    return texelFetch(title, ivec2(pixel - corner).yx, 0).r;
}

void main() {
    // Only the device knows how wide the numbers are. A panel keeps its right edge in place.
    float widest = has_nan != 0 ? 3.0 * advance(0) : 0.0;
    for (int tick = 0; tick < tick_count; ++tick) widest = max(widest, label_width(tick));
    float slack = floor(max(5.5 - widest, 0.0) * text);
    vec2 at = floor(pixel) + 0.5 - vec2(panel.a > 0.0 ? slack : 0.0, 0);
    vec4 behind = panel;
    behind.a *= rounded_coverage(at, rectangle - vec4(0, 0, slack, 0), 0.8 * text);

    vec4 swatch = vec4(bar.xy, bar.z, bar.z), scale = bar, ink = vec4(pen.rgb, 0);
    if (has_nan != 0) scale.yw += vec2(1, -1) * round(2.75 * text);
    if (within(at, scale)) ink = vec4(colour_map(colours, (at.y - scale.y) / scale.w), 1);
    else if (has_nan != 0 && within(at, swatch)) ink = vec4(nan_colour, 1);
    else if (within(at, scale + vec4(-1, -1, 2, 2))) ink.a = 0.22;
    else if (at.x > bar.x + bar.z)
        ink.a = max(text_coverage(at, scale, swatch, widest),
                    title_coverage(at, bar.x + 7.9 * text - slack));
    if (behind.a == 0.0) ink.a = even_opacity(ink);
    colour = over(ink, behind);
    if (colour.a == 0.0) discard;
    colour = to_target(colour);
}
