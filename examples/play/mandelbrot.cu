// The Mandelbrot set, lit as a relief. Drag to move and scroll to zoom.
#include <baton/play.hpp>

using namespace baton;

BATON_INT_SLIDER(iterations, 400, 50, 5000);
BATON_SLIDER(hue, 0, 0, 1);
BATON_SLIDER(stripes, 0.5f, 0, 1);
BATON_SLIDER(relief, 0.6f, 0, 1);

/// Night blue, through ice and gold, to embers.
Vec3 palette(float t) {
    const Vec3 stops[]{{0.002f, 0.004f, 0.03f}, {0.01f, 0.1f, 0.36f}, {0.25f, 0.62f, 0.85f},
                       {1.0f, 0.93f, 0.75f},    {0.95f, 0.4f, 0.03f}, {0.25f, 0.015f, 0.05f}};
    const float position = 6 * fract(t);
    return mix(stops[int(position) % 6], stops[(int(position) + 1) % 6], fract(position));
}

DVec2 complex_multiply(DVec2 a, DVec2 b) {
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

Vec3 colour_at(DVec2 c, double pixel, int max_iterations) {
    // The main cardioid and the disc beside it never escape, and would take the longest.
    const double q = dot(c - DVec2{0.25, 0}, c - DVec2{0.25, 0});
    if (q * (q + c.x - 0.25) < 0.25 * c.y * c.y || length(c + DVec2{1, 0}) < 0.25) return Vec3(0);

    // Iterate z = z^2 + c, and its derivative, until z escapes.
    constexpr double bailout = 1e8;
    DVec2 z = c, derivative{pixel, 0}; // How far z moves when c moves by a pixel.
    float bands = 0, band = 0;
    int n = 1;
    for (; n < max_iterations && dot(z, z) < bailout; ++n) {
        derivative = 2 * complex_multiply(z, derivative) + DVec2{pixel, 0};
        z = complex_multiply(z, z) + c;
        // The sine of four times z's angle, averaged, draws threads along the outside.
        const Vec2 w{z};
        const float square = dot(w, w) + 1e-15f;
        band = 4 * (w.x * w.y / square) * ((w.x * w.x - w.y * w.y) / square);
        bands = mix(bands, band, 0.2f);
    }
    if (n == max_iterations) return Vec3(0);

    // Colour by a smooth iteration count, from how far past the bailout z landed.
    const float log_size = 0.5f * logf(float(dot(z, z)));
    const float over = log2f(log_size / (0.5f * logf(bailout)));
    bands = mix(bands, (bands - 0.2f * band) / 0.8f, over);
    Vec3 colour = palette(hue + 0.26f * logf(max(n - over, 1)) - 0.41f + 0.12f * stripes * bands);
    colour *= 0.75f + 1.0f * stripes * bands;

    // Light it as a relief, and darken it by the estimated distance to the set.
    const Vec2 outward{normalize(complex_multiply(z, {derivative.x, -derivative.y}))};
    colour *= 1 + 0.7f * relief * dot(outward, Vec2{-0.6f, 0.8f});
    const float pixels_away = float(length(z) / length(derivative)) * log_size;
    return colour * smoothstep(0, 0.25f, sqrtf(pixels_away));
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    // While the view is still, frames sample different points of the pixel and are averaged.
    constexpr Uint64 max_samples = 64;
    if (play.settled >= max_samples) {
        image[at] = play.previous[at];
        return;
    }
    Random random{play.settled};
    const Vec2 pixel{at.x + random.uniform(), at.y + random.uniform()};
    const DVec2 c = 1.2 * play.point(pixel) - DVec2{0.7, 0};
    const int max_iterations = int(iterations * (1 + 0.25f * max(logf(play.zoom), 0)));
    const Vec3 light = colour_at(c, 2.4 / (at.height * play.zoom), max_iterations);
    image[at] =
        mix(play.previous[at], Vec4{sqrt(clamp(light, 0, 1)), 1}, 1.0f / (play.settled + 1));
}
