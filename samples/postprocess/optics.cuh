// The post-processing kernels: depth of field, bloom, antialiasing and tone mapping.
#pragma once

#include <baton/kernel.hpp>

namespace postprocess {

using namespace baton;

/// A thin lens, measured in the pixels of the reduced picture.
struct ThinLens {
    float focus, strength, max_radius;

    /// The radius of the disc that a point blurs into. Negative in front of the focal plane.
    BATON_FN float circle_of_confusion(float distance) const {
        return clamp(strength * (1 / focus - 1 / distance), -max_radius, max_radius);
    }
};

/// Decodes the frame, in which GL stored the square root of the light, and the distance in alpha.
BATON_KERNEL(read_frame, Index2 at, Surface<const Rgba16f> frame, Surface<Vec4> light) {
    const Vec4 pixel = frame.read(at);
    light.write(at, {pixel.xyz() * pixel.xyz(), pixel.w});
}

BATON_KERNEL(probe_distance, Index i, Surface<const Vec4> light, IVec2 at, Span<float> distance) {
    distance[i] = light.read(at).w;
}

/// Downsamples: the mean light of each square of pixels, and in w the blur radius of its nearest.
BATON_KERNEL(reduce_frame, Index2 at, Surface<const Vec4> light, int step, ThinLens lens,
             Span2<Vec4> reduced) {
    Vec3 sum{};
    float nearest = 1e9f;
    for (int y = 0; y < step; ++y)
        for (int x = 0; x < step; ++x) {
            const Vec4 pixel = light.read(min(IVec2(at) * step + IVec2{x, y}, light.size() - 1));
            sum += pixel.xyz();
            nearest = min(nearest, pixel.w);
        }
    reduced[at] = {sum / float(step * step), lens.circle_of_confusion(nearest)};
}

/// Depth of field. Gathers from every pixel whose disc covers this one. A pixel behind this one
/// spreads no further than this one's own radius, so a sharp edge stays sharp. Writes the fraction
/// of blurred foreground in w.
BATON_KERNEL(defocus, Index2 at, Span2<const Vec4> reduced, float max_radius,
             Surface<Vec4> blurred) {
    const float own = reduced[at].w, outer = max_radius + 0.5f;
    const int rows = int(outer);
    Vec4 sum{};
    float total = 0;

    // Visit each pixel within the largest radius. Loop over coordinates, not offsets, because ptxas
    // drops a sign from a bound like max(-half_width, -at.x). See limits.md in the docs.
    for (int y = max(at.y - rows, 0); y < min(at.y + rows + 1, at.height); ++y) {
        const auto up = float(y - at.y);
        const int half_width = int(sqrtf(max(outer * outer - up * up, 0)));
        for (int x = max(at.x - half_width, 0); x < min(at.x + half_width + 1, at.width); ++x) {
            const Vec4 other = reduced[IVec2{x, y}];
            const Vec2 offset{float(x - at.x), up};
            const float radius = max(fabsf(min(other.w, own)), 0.5f), area = radius * radius;

            // Find its disc's coverage. The rim fades over a pixel: (r^2 - d^2) / 2r is near r - d.
            const float inverse = inverse_sqrt(area);
            const float coverage =
                clamp(0.5f + 0.5f * (area - dot(offset, offset)) * inverse, 0, 1);

            // Add its light, spread evenly over the disc's area.
            const float weight = coverage * inverse * inverse;
            sum += Vec4{other.xyz(), other.w < -1 ? 1.0f : 0.0f} * weight;
            total += weight;
        }
    }
    blurred.write(at, sum / total);
}

/// The mean of four diagonal bilinear taps.
BATON_FN Vec4 mean_around(Texture<Vec4> image, Vec2 uv, float pixels) {
    const Vec2 up = pixels / Vec2(image.size()), down{up.x, -up.y};
    return 0.25f * (image.sample(uv + up) + image.sample(uv - up) + image.sample(uv + down) +
                    image.sample(uv - down));
}

/// Bloom's downsampling pass. `knee` is a soft threshold: light well below it is left out.
BATON_KERNEL(halve_glow, Index2 at, Texture<Vec4> from, float knee, Surface<Vec4> to) {
    const Vec4 light = mean_around(from, at.uv(), 1);
    const float peak = max(light.x, max(light.y, light.z)) + 1e-6f;
    to.write(at, light * (peak / (peak + knee)));
}

/// Bloom's upsampling pass: blends the smaller, more blurred level into this one.
BATON_KERNEL(merge_glow, Index2 at, Texture<Vec4> wider, Surface<Vec4> glow) {
    glow.write(at, mix(glow.read(at), mean_around(wider, at.uv(), 0.6f), 0.65f));
}

/// Antialiasing in the manner of FXAA: averages along an edge, whose direction the four diagonal
/// neighbours give.
BATON_FN Vec3 antialias(Index2 at, Surface<const Vec4> pixels, Texture<Vec4> light) {
    const auto luma = [&](int x, int y) {
        const IVec2 neighbour = min(max(IVec2{at.x + x, at.y + y}, IVec2{0, 0}), at.size() - 1);
        return sqrtf(min(dot(pixels.read(neighbour).xyz(), Vec3{0.3f, 0.5f, 0.2f}), 1));
    };
    const float rising = luma(1, 1) - luma(-1, -1), falling = luma(1, -1) - luma(-1, 1);
    const Vec2 along{falling - rising, rising + falling};
    const float contrast = length(along);
    const Vec3 own = pixels.read(at).xyz();
    if (contrast < 0.05f) return own;
    const Vec2 step = along / (contrast * Vec2(at.size()));
    const Vec3 mean = 0.5f * (light.sample(at.uv() + step) + light.sample(at.uv() - step)).xyz();
    return mix(own, mean, 0.65f * smoothstep(0.05f, 0.15f, contrast));
}

struct CompositeOptions {
    ThinLens lens;
    Vec2 to_reduced; ///< Scales the frame's texture coordinates to the reduced picture's.
    float bloom;
    bool film;
};

/// Combines the passes into an 8-bit picture. Writes the top row first, as filters expect.
BATON_KERNEL(expose, Index2 at, Surface<const Vec4> pixels, Texture<Vec4> sharp,
             Texture<Vec4> blurred, Texture<Vec4> glow, CompositeOptions options,
             Span2<Rgba8> photo) {
    // Decide how much of the blurred picture this pixel takes.
    const Vec4 own = pixels.read(at);
    const Vec2 uv = at.uv() * options.to_reduced;
    Vec4 soft{};
    float softness = 0;
    if (options.lens.strength > 0) {
        soft = blurred.sample(uv);
        softness = max(smoothstep(0.4f, 1.2f, fabsf(options.lens.circle_of_confusion(own.w))),
                       min(5 * soft.w, 1));
    }

    // Blend the sharp and the blurred picture, and add bloom.
    Vec3 light = options.film && softness < 1 ? antialias(at, pixels, sharp) : own.xyz();
    light = mix(light, soft.xyz(), softness);
    if (options.bloom > 0) light += options.bloom * glow.sample(uv).xyz();

    // Vignette, tone-map and dither.
    float dither = 0;
    if (options.film) {
        light *= 1.25f - 0.3f * dot(at.centred(), at.centred());
        // Bright colours pale toward white, and never clip.
        light += 0.03f * max(light.x + light.y + light.z - 1.5f, 0);
        light /= sqrt(1 + light * light);
        dither = (fract(0.7548777f * float(at.x) + 0.5698403f * float(at.y)) - 0.5f) / 255;
    }
    photo[IVec2{at.x, at.height - 1 - at.y}] = Rgba8(Vec4{sqrt(light) + dither, 1});
}

/// Copies the result into GL's texture, flipped, since GL's first row is the bottom one.
BATON_KERNEL(hand_back, Index2 at, Span2<const Rgba8> photo, Surface<Rgba8> picture) {
    picture.write(at, Vec4(photo[IVec2{at.x, at.height - 1 - at.y}]));
}

} // namespace postprocess
