// Numbers that kernels wrote. Glyphs are distance fields of pen strokes, so they are sharp at any
// size.
struct Tick {
    float position;
    int count;
    int glyphs[30];
};
layout(std430, binding = 0) readonly buffer Ticks {
    int has_nan;
    int tick_count;
    Tick ticks[];
};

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

const int point = 10, capital_n = 13, small_a = 14, comma = 15, infinity = 16;
// A line's two ends; or, where the angles differ, an ellipse's centre and radii.
struct Stroke {
    vec4 shape;
    vec2 angles;
};
const vec2 straight = vec2(0), whole = vec2(0, 360);
const int first_stroke[18] = int[](0, 1, 3, 6, 8, 11, 14, 16, 18, 20, 22, 23, 24, 26, 29, 31, 32, 34);
const Stroke strokes[34] = Stroke[](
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
    Stroke(vec4(0.27, 0.36, 0.24, 0.36), whole), Stroke(vec4(0.52, 0, 0.52, 0.72), straight), // a
    Stroke(vec4(0.1, 0.1, 0.0, -0.2), straight),                                          // ,
    Stroke(vec4(0.22, 0.45, 0.24, 0.22), whole), Stroke(vec4(0.7, 0.45, 0.24, 0.22), whole));

float advance(int glyph) { return glyph == point ? 0.42 : glyph == infinity ? 1.3 : 0.84; }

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

// Finds the glyph of a tick's label that lies at `p`, and makes `p` relative to it. -1 for none.
int glyph_at(int tick, inout vec2 p, float height) {
    for (int i = 0; i < ticks[tick].count && p.x >= 0.0; ++i) {
        float width = advance(ticks[tick].glyphs[i]) * height;
        if (p.x < width) return ticks[tick].glyphs[i];
        p.x -= width;
    }
    return -1;
}
