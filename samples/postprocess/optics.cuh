// From GL's frame to a photograph: depth of field, bloom and film.
#pragma once

#include <baton/kernel.hpp>

namespace postprocess {

using namespace baton;

/// A thin lens, measured in the pixels of the reduced picture.
struct ThinLens {
    float focus, strength, widest;

    /// The radius of a point's disc of blur. Negative in front of the focus.
    BATON_FN float blur(float distance) const {
        return clamp(strength * (1 / focus - 1 / distance), -widest, widest);
    }
};

/// GL stores the square root of the light, and the distance in alpha.
BATON_KERNEL(read_frame, Index2 at, Surface<const Rgba16f> frame, Surface<Vec4> light) {
    const Vec4 pixel = frame.read(at);
    light.write(at, {pixel.xyz() * pixel.xyz(), pixel.w});
}

BATON_KERNEL(probe_distance, Index i, Surface<const Vec4> light, IVec2 at, Span<float> distance) {
    distance[i] = light.read(at).w;
}

/// The mean light of each square of pixels, with the blur of the nearest.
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
    reduced[at] = {sum / float(step * step), lens.blur(nearest)};
}

/// Gathers from every pixel whose disc covers this one. What lies behind it spreads only as far as
/// its own blur, so a sharp edge stays sharp. In w goes the share of blurred things in front.
BATON_KERNEL(defocus, Index2 at, Span2<const Vec4> reduced, float widest, Surface<Vec4> blurred) {
    const float own = reduced[at].w, outer = widest + 0.5f;
    const int reach = int(outer);
    Vec4 sum{};
    float total = 0;
    // Not by offsets: ptxas drops a sign from a bound like max(-half, -at.x). See docs/limits.md.
    for (int y = max(at.y - reach, 0); y < min(at.y + reach + 1, at.height); ++y) {
        const auto up = float(y - at.y);
        const int half = int(sqrtf(max(outer * outer - up * up, 0)));
        for (int x = max(at.x - half, 0); x < min(at.x + half + 1, at.width); ++x) {
            const Vec4 other = reduced[IVec2{x, y}];
            const Vec2 away{float(x - at.x), up};
            const float radius = max(fabsf(min(other.w, own)), 0.5f), area = radius * radius;
            // The rim fades over one pixel: (r^2 - d^2) / 2r is close to r - d there.
            const float inverse = inverse_sqrt(area);
            const float cover = clamp(0.5f + 0.5f * (area - dot(away, away)) * inverse, 0, 1);
            const float weight = cover * inverse * inverse;
            sum += Vec4{other.xyz(), other.w < -1 ? 1.0f : 0.0f} * weight;
            total += weight;
        }
    }
    blurred.write(at, sum / total);
}

BATON_FN Vec4 mean_around(Texture<Vec4> image, Vec2 place, float pixels) {
    const Vec2 up = pixels / Vec2(image.size()), down{up.x, -up.y};
    return 0.25f * (image.sample(place + up) + image.sample(place - up) +
                    image.sample(place + down) + image.sample(place - down));
}

/// With a `knee`, light well below it is left out.
BATON_KERNEL(halve_glow, Index2 at, Texture<Vec4> from, float knee, Surface<Vec4> to) {
    const Vec4 light = mean_around(from, at.uv(), 1);
    const float peak = max(light.x, max(light.y, light.z)) + 1e-6f;
    to.write(at, light * (peak / (peak + knee)));
}

BATON_KERNEL(merge_glow, Index2 at, Texture<Vec4> wider, Surface<Vec4> glow) {
    glow.write(at, mix(glow.read(at), mean_around(wider, at.uv(), 0.6f), 0.65f));
}

/// Averages along an edge, whose direction the four diagonal neighbours give.
BATON_FN Vec3 without_steps(Index2 at, Surface<const Vec4> pixels, Texture<Vec4> light) {
    const auto level = [&](int x, int y) {
        const IVec2 beside = min(max(IVec2{at.x + x, at.y + y}, IVec2{0, 0}), at.size() - 1);
        return sqrtf(min(dot(pixels.read(beside).xyz(), Vec3{0.3f, 0.5f, 0.2f}), 1));
    };
    const float rising = level(1, 1) - level(-1, -1), falling = level(1, -1) - level(-1, 1);
    const Vec2 along{falling - rising, rising + falling};
    const float contrast = length(along);
    const Vec3 own = pixels.read(at).xyz();
    if (contrast < 0.05f) return own;
    const Vec2 step = along / (contrast * Vec2(at.size()));
    const Vec3 mean = 0.5f * (light.sample(at.uv() + step) + light.sample(at.uv() - step)).xyz();
    return mix(own, mean, 0.65f * smoothstep(0.05f, 0.15f, contrast));
}

struct Mixture {
    ThinLens lens;
    Vec2 to_reduced; ///< From 0 to 1 across the frame, to the same in the reduced picture.
    float bloom;
    bool film;
};

/// Writes the top row first, as filters expect.
BATON_KERNEL(expose, Index2 at, Surface<const Vec4> pixels, Texture<Vec4> sharp,
             Texture<Vec4> blurred, Texture<Vec4> glow, Mixture mixture, Span2<Rgba8> photo) {
    const Vec4 own = pixels.read(at);
    const Vec2 place = at.uv() * mixture.to_reduced;
    Vec4 soft{};
    float softness = 0;
    if (mixture.lens.strength > 0) {
        soft = blurred.sample(place);
        softness = max(smoothstep(0.4f, 1.2f, fabsf(mixture.lens.blur(own.w))), min(5 * soft.w, 1));
    }
    Vec3 light = mixture.film && softness < 1 ? without_steps(at, pixels, sharp) : own.xyz();
    light = mix(light, soft.xyz(), softness);
    if (mixture.bloom > 0) light += mixture.bloom * glow.sample(place).xyz();

    float grain = 0;
    if (mixture.film) {
        light *= 1.25f - 0.3f * dot(at.centred(), at.centred());
        // Bright colours pale toward white, and never clip.
        light += 0.03f * max(light.x + light.y + light.z - 1.5f, 0);
        light /= sqrt(1 + light * light);
        grain = (fract(0.7548777f * float(at.x) + 0.5698403f * float(at.y)) - 0.5f) / 255;
    }
    photo[IVec2{at.x, at.height - 1 - at.y}] = Rgba8(Vec4{sqrt(light) + grain, 1});
}

/// GL's first row is the bottom one.
BATON_KERNEL(hand_back, Index2 at, Span2<const Rgba8> photo, Surface<Rgba8> picture) {
    picture.write(at, Vec4(photo[IVec2{at.x, at.height - 1 - at.y}]));
}

} // namespace postprocess
