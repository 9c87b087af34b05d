#version 450 core
// A field in a colour map, and its legend. Lengths are in pixels; colours are sRGB.
struct Tick {
    float position;
    int count;
    int glyphs[30];
};
layout(std430, binding = 0) readonly buffer Shades { float shades[]; }; // Below 0: not a number.
layout(std430, binding = 1) readonly buffer Legend {
    int has_nan;
    int tick_count;
    Tick ticks[];
};
uniform vec2 origin, cells;
uniform vec4 field, bar; // x, y, width, height.
uniform float text;      // The height of a digit; 0 without a legend.
uniform int colours;
uniform vec3 nan_colour;
uniform vec4 background;
uniform bool blended, top_down;
out vec4 colour;

// Five stops for each map, as OKLab's lightness, chroma and hue in degrees. The paths between
// them stay within sRGB: a clipped channel would show as a contour that the data does not have.
const vec3 stops[30] = vec3[](
    vec3(0.24, 0.09, 295), vec3(0.43, 0.105, 265), vec3(0.61, 0.085, 205), vec3(0.78, 0.15, 148),
    vec3(0.95, 0.16, 103),
    vec3(0.12, 0.03, -70), vec3(0.35, 0.14, -40), vec3(0.56, 0.19, 15), vec3(0.77, 0.15, 62),
    vec3(0.98, 0.05, 102),
    vec3(0.15, 0.04, 275), vec3(0.36, 0.12, 267), vec3(0.58, 0.12, 246), vec3(0.79, 0.09, 217),
    vec3(0.99, 0.01, 200),
    vec3(0.36, 0.14, 266), vec3(0.66, 0.12, 242), vec3(0.96, 0.0, 0), vec3(0.68, 0.15, 42),
    vec3(0.36, 0.13, 18),
    vec3(0.90, 0.03, 150), vec3(0.60, 0.12, 245), vec3(0.28, 0.07, 320), vec3(0.60, 0.13, 395),
    vec3(0.90, 0.03, 510),
    vec3(0.0, 0, 0), vec3(0.25, 0, 0), vec3(0.5, 0, 0), vec3(0.75, 0, 0), vec3(1.0, 0, 0));

vec3 lab_of(vec3 stop) {
    return vec3(stop.x, stop.y * cos(radians(stop.z)), stop.y * sin(radians(stop.z)));
}

vec3 colour_map(float position) {
    int below = min(int(4.0 * position), 3);
    float along = 4.0 * position - float(below);
    vec3 a = stops[5 * colours + below], b = stops[5 * colours + below + 1];
    if (a.y == 0.0) a.z = b.z; // Grey has no hue of its own.
    if (b.y == 0.0) b.z = a.z;
    vec3 lms = mat3(1, 1, 1, 0.39633778, -0.10556135, -0.08948418,
                      0.21580376, -0.06385417, -1.29148555) * lab_of(mix(a, b, along));
    vec3 light = mat3(4.07674166, -1.26843800, -0.00419609, -3.30771159, 2.60975740, -0.70341861,
                      0.23096993, -0.34131940, 1.70761470) * (lms * lms * lms);
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055,
               greaterThan(light, vec3(0.0031308)));
}

float shade_of(ivec2 cell) {
    cell = clamp(cell, ivec2(0), ivec2(cells) - 1);
    return shades[cell.y * int(cells.x) + cell.x];
}

vec3 field_colour(vec2 pixel) {
    vec2 at = (pixel - field.xy) * cells / field.zw;
    if (top_down) at.y = cells.y - at.y;
    float shade = shade_of(ivec2(at));
    if (shade < 0.0) return nan_colour;
    if (blended) {
        ivec2 low = ivec2(floor(at - 0.5));
        vec2 weight = at - 0.5 - vec2(low);
        vec4 around = vec4(shade_of(low), shade_of(low + ivec2(1, 0)), shade_of(low + ivec2(0, 1)),
                           shade_of(low + 1));
        around = mix(around, vec4(shade), lessThan(around, vec4(0)));
        vec2 rows = mix(around.xz, around.yw, weight.x);
        shade = mix(rows.x, rows.y, weight.y);
    }
    return colour_map(shade);
}

// Glyphs are distance fields of pen strokes, one digit high, so they are sharp at any size.
float segment_distance(vec2 p, vec2 a, vec2 b) {
    return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

// The distance to part of an ellipse, between two angles in degrees.
float arc_distance(vec2 p, vec4 ellipse, vec2 angles) {
    float nearest = 9.0;
    vec2 last;
    for (int i = 0; i <= 16; ++i) {
        float angle = radians(mix(angles.x, angles.y, float(i) / 16.0));
        vec2 next = ellipse.xy + ellipse.zw * vec2(cos(angle), sin(angle));
        if (i > 0) nearest = min(nearest, segment_distance(p, last, next));
        last = next;
    }
    return nearest;
}

const int point = 10, capital_n = 13, small_a = 14;
// A line's two ends; or, where the angles differ, an ellipse's centre and radii.
struct Stroke {
    vec4 shape;
    vec2 angles;
};
const vec2 straight = vec2(0), whole = vec2(0, 360);
const int first_stroke[16] = int[](0, 1, 3, 6, 8, 11, 14, 16, 18, 20, 22, 23, 24, 26, 29, 31);
const Stroke strokes[31] = Stroke[](
    Stroke(vec4(0.28, 0.5, 0.28, 0.5), whole),                                            // 0
    Stroke(vec4(0.36, 0, 0.36, 1), straight), Stroke(vec4(0.36, 1, 0.1, 0.8), straight),  // 1
    Stroke(vec4(0.27, 0.74, 0.25, 0.26), vec2(165, -35)),                                 // 2
    Stroke(vec4(0.475, 0.59, 0.02, 0), straight), Stroke(vec4(0.02, 0, 0.55, 0), straight),
    Stroke(vec4(0.26, 0.77, 0.25, 0.23), vec2(155, -90)),                                 // 3
    Stroke(vec4(0.26, 0.27, 0.29, 0.27), vec2(90, -155)),
    Stroke(vec4(0.44, 0, 0.44, 1), straight), Stroke(vec4(0.44, 1, -0.02, 0.27), straight), // 4
    Stroke(vec4(-0.02, 0.27, 0.58, 0.27), straight),
    Stroke(vec4(0.5, 1, 0.1, 1), straight), Stroke(vec4(0.1, 1, 0.05, 0.54), straight),   // 5
    Stroke(vec4(0.26, 0.32, 0.29, 0.32), vec2(136, -148)),
    Stroke(vec4(0.28, 0.31, 0.27, 0.31), whole),                                          // 6
    Stroke(vec4(0.4, 0.35, 0.39, 0.65), vec2(80, 180)),
    Stroke(vec4(0.02, 1, 0.54, 1), straight), Stroke(vec4(0.54, 1, 0.16, 0), straight),   // 7
    Stroke(vec4(0.28, 0.77, 0.24, 0.23), whole), Stroke(vec4(0.28, 0.27, 0.28, 0.27), whole), // 8
    Stroke(vec4(0.28, 0.69, 0.27, 0.31), whole),                                          // 9
    Stroke(vec4(0.16, 0.65, 0.39, 0.65), vec2(-100, 0)),
    Stroke(vec4(0.07, 0.03, 0.03, 0.03), whole),                                          // .
    Stroke(vec4(0.06, 0.45, 0.5, 0.45), straight),                                        // -
    Stroke(vec4(0.28, 0.36, 0.26, 0.36), vec2(0, 315)),                                   // e
    Stroke(vec4(0.02, 0.37, 0.54, 0.37), straight),
    Stroke(vec4(-0.02, 0, -0.02, 1), straight), Stroke(vec4(-0.02, 1, 0.58, 0), straight), // N
    Stroke(vec4(0.58, 0, 0.58, 1), straight),
    Stroke(vec4(0.27, 0.36, 0.24, 0.36), whole), Stroke(vec4(0.52, 0, 0.52, 0.72), straight)); // a

float advance(int glyph) { return glyph == point ? 0.42 : 0.84; }

// How much of a pixel a glyph covers. `p` is from its bottom left, and `height` is a digit's.
float glyph_coverage(int glyph, vec2 p, float height) {
    float pen = max(0.065 * height, 0.55), inner = height - 2.0 * pen;
    p = (p - vec2(0.14 * height, pen)) / vec2(height * 0.96, inner);
    float nearest = 9.0;
    for (int i = first_stroke[glyph]; i < first_stroke[glyph + 1]; ++i) {
        Stroke stroke = strokes[i];
        nearest = min(nearest, stroke.angles == straight
                                   ? segment_distance(p, stroke.shape.xy, stroke.shape.zw)
                                   : arc_distance(p, stroke.shape, stroke.angles));
    }
    return clamp(pen + 0.5 - nearest * inner, 0.0, 1.0);
}

float label_width(int tick) {
    float width = 0.0;
    for (int i = 0; i < ticks[tick].count; ++i) width += advance(ticks[tick].glyphs[i]);
    return width;
}

bool within(vec2 pixel, vec4 box) {
    return all(greaterThanEqual(pixel, box.xy)) && all(lessThan(pixel, box.xy + box.zw));
}

// How much of a pixel is covered by the ticks and their numbers, beside `scale`, or by the word
// "NaN", beside the swatch.
float text_coverage(vec2 pixel, vec4 scale, vec4 swatch) {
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

        float widest = 0.0; // Long numbers are written smaller.
        for (int other = 0; other < tick_count; ++other) widest = max(widest, label_width(other));
        height = min(text, 5.5 * text / widest);
        p = vec2(x - start - (widest - label_width(tick)) * height,
                 y + floor((height - thick) / 2.0));
        for (int i = 0; i < ticks[tick].count && glyph < 0 && p.x >= 0.0; ++i) {
            float width = advance(ticks[tick].glyphs[i]) * height;
            if (p.x < width) glyph = ticks[tick].glyphs[i];
            else p.x -= width;
        }
        if (glyph >= 0) break;
    }
    return glyph < 0 ? 0.0 : glyph_coverage(glyph, p, height);
}

void main() {
    vec2 pixel = gl_FragCoord.xy - origin;
    colour = vec4(background.rgb * background.a, background.a);
    if (within(pixel, field)) {
        colour = vec4(field_colour(pixel), 1);
    } else if (text > 0.0) {
        vec4 swatch = vec4(bar.xy, bar.z, bar.z), scale = bar;
        if (has_nan != 0) scale.yw += vec2(1, -1) * round(2.75 * text);
        bool on_light = dot(background.rgb, vec3(0.3, 0.6, 0.1)) > 0.5;
        vec4 pen = on_light ? vec4(0.1, 0.11, 0.14, 1) : vec4(0.88, 0.9, 0.93, 1);
        if (within(pixel, scale)) colour = vec4(colour_map((pixel.y - scale.y) / scale.w), 1);
        else if (has_nan != 0 && within(pixel, swatch)) colour = vec4(nan_colour, 1);
        else if (within(pixel, scale + vec4(-1, -1, 2, 2)) ||
                 within(pixel, field + vec4(-1, -1, 2, 2)))
            colour = mix(colour, pen, 0.22);
        else if (pixel.x > bar.x + bar.z)
            colour = mix(colour, pen, text_coverage(pixel, scale, swatch));
    }
}
