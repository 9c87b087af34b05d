// Gaussian splatting in double precision, pixel by pixel, in a trainer's own conventions.
#pragma once

#include <baton/draw/splat_scene.hpp>

#include <algorithm>
#include <array>

namespace baton::test {

inline DVec3 reference_colour(const SplatScene& scene, Index i, DVec3 direction) {
    const auto [x, y, z] = direction;
    const double xx = x * x, yy = y * y, zz = z * z;
    const std::array basis{0.2820947918,
                           -0.4886025119 * y,
                           0.4886025119 * z,
                           -0.4886025119 * x,
                           1.0925484306 * x * y,
                           -1.0925484306 * y * z,
                           0.3153915653 * (2 * zz - xx - yy),
                           -1.0925484306 * x * z,
                           0.5462742153 * (xx - yy),
                           -0.5900435899 * y * (3 * xx - yy),
                           2.8906114426 * x * y * z,
                           -0.4570457995 * y * (4 * zz - xx - yy),
                           0.3731763326 * z * (2 * zz - 3 * xx - 3 * yy),
                           -0.4570457995 * x * (4 * zz - xx - yy),
                           1.4453057213 * z * (xx - yy),
                           -0.5900435899 * x * (xx - 3 * yy)};
    const auto terms = Index(scene.degree + 1) * Index(scene.degree + 1);
    DVec3 colour(0.5);
    for (Index k = 0; k < terms; ++k) colour += basis[k] * DVec3(scene.harmonics[i * terms + k]);
    return max(colour, DVec3(0));
}

struct ReferencePixel {
    DVec3 colour{};
    double passed = 1, depth = 0; ///< The depth is premultiplied.
    bool has_stopped = false;
};

/// Row 0 is the bottom one.
inline std::vector<ReferencePixel> reference_splats(const SplatScene& scene,
                                                    const SplatCamera& camera) {
    const auto to_view = [&](DVec3 v) {
        return per_component<double, 3>([&](int k) { return dot(DVec3(camera.rotation[k]), v); });
    };
    std::vector<std::pair<double, Index>> order;
    for (Index i = 0; i < scene.positions.size(); ++i)
        if (const double z = to_view(DVec3(scene.positions[i] - camera.position)).z; z > 0.2)
            order.emplace_back(z, i);
    std::ranges::sort(order);

    const DVec2 size(camera.size), focal(camera.focal), limit = 1.3 * size / (2 * focal);
    std::vector<ReferencePixel> pixels(Index(size.x * size.y));
    for (const auto& [z, i] : order) {
        const DVec3 offset(scene.positions[i] - camera.position);
        const DVec2 slope = to_view(offset).xy() / z, held = min(max(slope, -limit), limit);
        const DVec4 q = normalize(DVec4(scene.rotations[i]));
        const DVec3 axis{q.y, q.z, q.w};
        double xx = 0, xy = 0, yy = 0;
        for (int k = 0; k < 3; ++k) {
            DVec3 v{};
            v[k] = scene.scales[i][k];
            v = to_view(v + 2 * cross(axis, cross(axis, v) + q.x * v));
            const DVec2 d = focal / z * (v.xy() - held * v.z);
            xx += d.x * d.x, xy += d.x * d.y, yy += d.y * d.y;
        }
        const double determinant = (xx + 0.3) * (yy + 0.3) - xy * xy;
        const double opacity =
            scene.opacities[i] *
            (scene.antialiased ? std::sqrt((xx * yy - xy * xy) / determinant) : 1);
        const DVec3 colour = reference_colour(scene, i, normalize(offset));
        for (int y = 0; y < camera.size.y; ++y)
            for (int x = 0; x < camera.size.x; ++x) {
                ReferencePixel& pixel =
                    pixels[Index(camera.size.y - 1 - y) * Index(camera.size.x) + Index(x)];
                const DVec2 d = DVec2(IVec2{x, y}) - (focal * slope + size / 2 - 0.5);
                const double power =
                    ((yy + 0.3) * d.x * d.x - 2 * xy * d.x * d.y + (xx + 0.3) * d.y * d.y) /
                    (2 * determinant);
                const double alpha = power > 6 ? 0 : std::min(0.99, opacity * std::exp(-power));
                if (alpha < 1 / 255.0) continue;
                pixel.has_stopped |= pixel.passed * (1 - alpha) < 1e-4;
                if (pixel.has_stopped) continue;
                pixel.colour += colour * (alpha * pixel.passed);
                pixel.depth += z * alpha * pixel.passed;
                pixel.passed *= 1 - alpha;
            }
    }
    return pixels;
}

} // namespace baton::test
