#include "lighting.hpp"

#include <algorithm>

namespace splats {
namespace {

using namespace baton;

/// Numbers at the points of a grid over the scene.
class Grid {
public:
    explicit Grid(int side) : side_(side), values_(Index(side * side * side)) {}

    float spacing() const { return 4 / float(side_); }
    void add(Vec3 position, float amount) {
        around(position, [&](Index at, float weight) { values_[at] += weight * amount; });
    }
    float operator()(Vec3 position) const {
        float sum = 0;
        around(position, [&](Index at, float weight) { sum += weight * values_[at]; });
        return sum;
    }

    /// The sums of the values along a ray from each point, which must lead upward.
    Grid summed_toward(Vec3 direction) const {
        Grid sums{side_};
        const Vec3 step = direction * (spacing() / direction.y);
        for (int y = side_ - 2; y >= 0; --y)
            for (int z = 0; z < side_; ++z)
                for (int x = 0; x < side_; ++x)
                    sums.values_[index({x, y, z})] =
                        values_[index({x, y, z})] / direction.y +
                        sums(Vec3(IVec3{x, y, z}) * spacing() - 2 + step);
        return sums;
    }

private:
    Index index(IVec3 at) const { return (Index(at.y) * side_ + at.z) * side_ + at.x; }

    void around(Vec3 position, const auto& visit) const {
        const Vec3 at = clamp((position + 2) / spacing(), 0, float(side_) - 1.001f),
                   far = fract(at);
        for (int corner = 0; corner < 8; ++corner) {
            const IVec3 offset{corner & 1, corner >> 1 & 1, corner >> 2};
            const Vec3 weights = abs(1 - Vec3(offset) - far);
            visit(index(IVec3(at) + offset), weights.x * weights.y * weights.z);
        }
    }

    int side_;
    std::vector<float> values_;
};

/// The quaternion, w first, that takes x to `along` and z to `normal`.
Vec4 rotation_to(Vec3 along, Vec3 normal) {
    const Vec3 x = normalize(along - normal * dot(along, normal)), z = normal, y = cross(z, x);
    const Vec4 forms[]{{1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
                       {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
                       {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
                       {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}};
    return std::ranges::max(forms, {}, [](Vec4 form) { return dot(form, form); });
}

Vec3 displayed(Vec3 light) {
    return sqrt(1 - exp(-1.25f * light));
}

} // namespace

SplatScene light_surfels(const std::vector<Surfel>& surfels) {
    Grid density{surfels.size() > 200'000 ? 112 : 48};
    const float cell = density.spacing();
    for (const Surfel& surfel : surfels)
        density.add(surfel.position,
                    2.6f * surfel.opacity * surfel.length * surfel.width / (cell * cell));

    struct Lamp {
        Vec3 direction, colour;
        Grid depth;
    };
    const auto lamp = [&](Vec3 direction, Vec3 colour) {
        return Lamp{normalize(direction), colour, density.summed_toward(normalize(direction))};
    };
    const std::array lamps{lamp({-0.55f, 0.75f, 0.65f}, {2.3f, 1.95f, 1.55f}),
                           lamp({0.3f, 0.5f, -1}, {0.6f, 0.55f, 0.75f}),
                           lamp({1, 0.35f, 0.6f}, {0.3f, 0.33f, 0.5f})};

    SplatScene scene{.degree = 1};
    for (const Surfel& surfel : surfels) {
        Vec3 light = Vec3{0.07f, 0.05f, 0.09f} + 0.04f * surfel.translucency;
        for (const auto& [direction, colour, depth] : lamps) {
            const float facing =
                mix(max(dot(surfel.normal, direction), 0.0f), 0.75f, surfel.translucency);
            const float shade =
                depth(surfel.position +
                      cell * (0.8f * direction + (1 - surfel.translucency) * surfel.normal));
            light += colour * facing * mix(std::exp(-shade), 1 / (1 + shade), 0.2f);
        }
        const Vec3 colour = displayed(surfel.colour * light);
        // What is translucent glows when it is seen against the second lamp.
        const Vec3 glow = 0.22f * surfel.translucency * colour * (1 - colour) * 4,
                   toward = lamps[1].direction;
        scene.harmonics.insert(
            scene.harmonics.end(),
            {(colour - 0.5f) / 0.28209479f, -toward.y * glow, toward.z * glow, -toward.x * glow});
        scene.positions.push_back(surfel.position);
        scene.rotations.push_back(rotation_to(surfel.along, surfel.normal));
        scene.scales.emplace_back(surfel.length, surfel.width, surfel.width / 4);
        scene.opacities.push_back(surfel.opacity);
    }
    return scene;
}

} // namespace splats
