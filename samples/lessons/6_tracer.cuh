#pragma once

#include <baton/draw/rays.hpp>
#include <baton/kernel.hpp>
#include <baton/kernel/glsl.hpp>

namespace lessons {
using namespace baton;

enum class Finish { matte, metal, glass, lamp };
struct Ball {
    Vec3 centre;
    float radius;
    Vec3 colour;
    Finish finish;
};

// Follows one ray of light backward from the eye, and returns what it brings.
BATON_FN Vec3 trace_path(Span<const Ball> balls, Vec3 from, Vec3 way, Random& random) {
    using namespace glsl; // For mod, sign, reflect and refract.
    Vec3 kept(1);
    for (int bounce = 0; bounce < 8; ++bounce) {
        // Find the nearest hit: on the floor, or on a ball.
        float nearest = way.y < 0 && from.y > 0 ? -from.y / way.y : INFINITY;
        const Ball* hit = nullptr;
        for (const Ball& ball : balls) {
            const Vec3 offset = ball.centre - from;
            const float middle = dot(offset, way), miss = length(offset - middle * way);
            const float half = sqrtf(ball.radius * ball.radius - miss * miss); // NaN for a miss.
            const float t = middle - half > 1e-3f ? middle - half : middle + half;
            if (t > 1e-3f && t < nearest) nearest = t, hit = &ball;
        }
        if (nearest > 1e4f)
            return kept * mix(Vec3{1, 0.7f, 0.5f}, Vec3{0.12f, 0.25f, 0.6f}, sqrtf(fabsf(way.y)));
        from += nearest * way;
        const Vec3 normal = hit ? normalize(from - hit->centre) : Vec3{0, 1, 0};
        kept *= hit ? hit->colour : Vec3(0.2f + 0.3f * mod(floorf(from.x) + floorf(from.z), 2.0f));

        // Choose at random where the light came from.
        const Finish finish = hit ? hit->finish : Finish::matte;
        const float facing = -dot(way, normal), fresnel = mix(powf(1 - abs(facing), 5), 1, 0.04f);
        const Vec3 bent = refract(way, sign(facing) * normal, facing > 0 ? 1 / 1.5f : 1.5f);
        if (finish == Finish::lamp) return kept;
        if (finish == Finish::matte)
            way = normalize(normal + 0.999f * random.direction());
        else if (finish == Finish::glass && bent != Vec3{} && random.uniform() > fresnel)
            way = normalize(bent);
        else
            way = reflect(way, normal);
    }
    return {};
}

// Each frame adds paths to a running mean, so the noise fades while the camera is still.
BATON_KERNEL(add_paths, Index2 at, Span<const Ball> balls, Rays rays, int done, int more,
             Span2<Vec4> means, Surface<Rgba16f> image) {
    Random random{Uint64(done), at.linear()};
    Vec3 sum = done == 0 ? Vec3{} : means[at].xyz() * float(done);
    for (int i = 0; i < more; ++i) {
        const Vec2 jitter = Vec2{random.uniform(-1, 1), random.uniform(-1, 1)} / Vec2(at.size());
        sum += trace_path(balls, rays.eye, normalize(rays.through(at.centred() + jitter)), random);
    }
    image.write(at, means[at] = {sum / float(done + more), 1});
}

} // namespace lessons
