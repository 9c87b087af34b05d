#version 450 core
// A cell's coordinates and numbers, a line for each, in a box beside the pointer.
#include "colours.glsl"
#include "digits.glsl"
uniform vec4 rectangle;
uniform float text; // The height of a digit.
uniform int lines;
in vec2 pixel;
out vec4 colour;

const vec3 channel_pens[4] =
    vec3[](vec3(1, 0.55, 0.5), vec3(0.55, 0.92, 0.55), vec3(0.55, 0.72, 1), vec3(0.92));

void main() {
    float margin = round(0.7 * text), spacing = round(1.6 * text), widest = 0.0;
    for (int line = 0; line < lines; ++line) widest = max(widest, label_width(line));
    vec4 box = vec4(rectangle.xy, min(widest * text + 2.0 * margin, rectangle.z), rectangle.w);
    vec2 p = pixel - box.xy - margin;
    int row = int(floor(p.y / spacing + 0.15)), line = lines - 1 - row;
    p.y -= float(row) * spacing;
    int glyph = line >= 0 && line < lines ? glyph_at(line, p, text) : -1;
    vec3 pen = line == 0 ? vec3(0.62, 0.65, 0.73) : channel_pens[lines > 3 ? line - 1 & 3 : 3];
    colour = to_target(over(vec4(pen, glyph < 0 ? 0.0 : glyph_coverage(glyph, p, text)),
                            vec4(0.067, 0.078, 0.114, 0.95 * rounded_coverage(pixel, box, 0.5 * text))));
}
