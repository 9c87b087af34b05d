#include "bonsai.hpp"

#include "lighting.hpp"

#include <baton/kernel/random.hpp>

namespace splats {
namespace {

using namespace baton;

constexpr Vec3 upward{0, 1, 0};
constexpr float table_height = -0.9f, rim_height = -0.68f;
constexpr Vec2 pot_radii{0.78f, 0.58f};

class Bonsai {
public:
    Bonsai(Index count, Uint64 seed) : count_(float(count)), shape_{seed, 7}, random_{seed, 1} {
        add_table();
        add_pot();
        add_moss();
        // The trunk leans one way and then the other, and limbs leave it on the outside of each
        // bend.
        const auto trunk = [](float t) {
            return Vec3{0.2f * std::sin(7.5f * t - 1.9f) * (1 - 0.45f * t), 1.25f * t - 0.72f,
                        0.08f * std::sin(5 * t + 1.2f)};
        };
        const auto thickness = [](float t) {
            return 0.085f * (1 - 0.85f * t) + 0.15f * std::exp(-13 * t);
        };
        for (int i = 0; i < 50; ++i)
            add_wood(trunk(float(i) / 50), trunk(float(i + 1) / 50), thickness(float(i) / 50));
        for (int i = 0; i < 14; ++i) {
            const float t = 0.44f + 0.043f * float(i), angle = 2.4f * float(i);
            add_limb(trunk(t),
                     normalize(Vec3{std::cos(angle), 0.8f * t * t * t * t + 0.02f,
                                    0.85f * std::sin(angle)}),
                     0.62f - 0.42f * t, 0.55f * thickness(t), 4);
        }
        add_blossom();
    }

    const std::vector<Surfel>& surfels() const { return surfels_; }

private:
    /// Calls `add` with the size that closes a surface of this area, for a share of all splats.
    void cover(float share, float area, const auto& add) {
        for (auto left = Index(share * count_); left > 0; --left)
            add(0.8f * std::sqrt(area / (share * count_)));
    }
    Vec2 in_disc() {
        const float angle = random_.uniform(0, 2 * pi);
        return std::sqrt(random_.uniform()) * Vec2{std::cos(angle), std::sin(angle)};
    }
    static float patches(Vec2 at) {
        return 0.5f + 0.25f * (std::sin(11 * at.x + 3 * std::sin(7 * at.y)) +
                               std::sin(13 * at.y + 3 * std::sin(9 * at.x)));
    }
    static Vec3 on_moss(Vec2 disc) {
        const Vec2 at = 0.95f * disc * pot_radii;
        return {at.x, rim_height - 0.02f + (1 - dot(disc, disc)) * (0.08f + 0.05f * patches(at)),
                at.y};
    }

    void add_table() {
        cover(0.04f, 12, [&](float size) {
            const Vec2 disc = in_disc(), at = 1.9f * disc;
            const float fade = smoothstep(1, 0.15f, length(disc));
            surfels_.push_back({{at.x, table_height - 0.01f, at.y},
                                upward,
                                {1, 0, 0},
                                1.5f * size,
                                1.5f * size,
                                Vec3{0.05f, 0.055f, 0.075f} * fade * fade});
        });
    }

    void add_pot() {
        cover(0.1f, 1.8f, [&](float size) {
            const float angle = random_.uniform(0, 2 * pi), t = random_.uniform(0, 1.3f);
            const Vec3 out{std::cos(angle), 0, std::sin(angle)};
            // The wall flares up to a rolled rim.
            const float roll = max(t - 1, 0.0f) / 0.3f * 4.5f - 1.2f;
            const Vec2 profile =
                t < 1 ? Vec2{0.76f + 0.22f * std::sqrt(t), mix(table_height, rim_height - 0.02f, t)}
                      : Vec2{0.98f + 0.035f * std::cos(roll), rim_height + 0.022f * std::sin(roll)};
            const Vec3 normal = t < 1 ? normalize(out - 0.4f * (1 - t) * upward)
                                      : out * std::cos(roll) + upward * std::sin(roll);
            const float run =
                smoothstep(0.3f, 1.25f, t + 0.25f * patches({1.9f * out.x, 2.3f * out.z}));
            surfels_.push_back(
                {{profile.x * pot_radii.x * out.x, profile.y, profile.x * pot_radii.y * out.z},
                 normal,
                 cross(upward, out),
                 1.4f * size,
                 size,
                 mix(Vec3{0.003f, 0.008f, 0.04f}, {0.015f, 0.07f, 0.14f}, run)});
        });
    }

    void add_moss() {
        cover(0.02f, 1.4f, [&](float size) {
            surfels_.push_back(
                {on_moss(in_disc()), upward, {1, 0, 0}, size, size, {0.015f, 0.035f, 0.006f}});
        });
        cover(0.1f, 0.45f, [&](float size) {
            const Vec3 root = on_moss(in_disc()),
                       along = normalize(upward + 0.6f * random_.direction());
            const float lush = patches({root.x, root.z}) * random_.uniform(0.6f, 1.2f);
            surfels_.push_back(
                {root + along * (0.004f + 0.02f * lush),
                 normalize(cross(along, random_.direction())), along, 2 * size + 0.003f,
                 0.6f * size, mix(Vec3{0.012f, 0.05f, 0.008f}, {0.11f, 0.19f, 0.02f}, lush), 0.8f});
        });
    }

    void add_wood(Vec3 from, Vec3 to, float radius) {
        const Vec3 along = normalize(to - from);
        const float size = 3 / std::sqrt(count_), width = min(size, 1.5f * radius),
                    area = 2 * pi * radius * length(to - from);
        for (auto left = int(0.6f * area / (size * size) + random_.uniform()); left > 0; --left) {
            const Vec3 normal = normalize(cross(along, random_.direction())),
                       centre = mix(from, to, random_.uniform());
            const float ridge =
                patches({1.3f * normal.x + 1.5f * centre.y, 1.1f * normal.z - centre.y});
            surfels_.push_back({centre + normal * radius * (0.88f + 0.2f * ridge), normal, along,
                                min(2 * size, 4 * width), 0.7f * width,
                                mix(Vec3{0.02f, 0.01f, 0.008f}, {0.2f, 0.13f, 0.09f},
                                    ridge * random_.uniform(0.5f, 1))});
        }
    }

    void add_limb(Vec3 at, Vec3 direction, float reach, float radius, int forks) {
        for (int i = 0; i < 5; ++i) {
            direction = normalize((direction + 0.33f * shape_.direction()) * Vec3{1, 0.8f, 1} +
                                  0.06f * upward);
            const Vec3 next = at + direction * (reach / 5);
            add_wood(at, next, radius *= 0.94f);
            at = next;
            if (forks <= 1) twigs_.push_back(at);
            if (forks > 0 && (i == 2 || i == 4))
                add_limb(at, normalize(direction + (i == 2 ? 1.1f : 0.5f) * shape_.direction()),
                         0.72f * reach, 0.8f * radius, forks - 1);
        }
    }

    void add_blossom() {
        const float petal = 1.6f / std::sqrt(count_);
        for (auto left = Index(0.62f * count_ / 6); left > 0; --left) {
            const Vec3 twig = twigs_[random_.bits() % twigs_.size()], out = random_.direction();
            const Vec3 centre = twig + out * (0.05f * std::sqrt(random_.uniform()));
            const Vec3 normal = normalize(out + 0.7f * random_.direction()),
                       first = normalize(cross(normal, random_.direction()));
            const float blush =
                0.6f * patches(0.6f * Vec2{twig.x + twig.y, twig.z}) + 0.5f * random_.uniform();
            const Vec3 colour = mix(Vec3{1, 0.66f, 0.72f}, {0.9f, 0.14f, 0.33f}, blush * blush);
            for (int i = 0; i < 5; ++i) {
                const Vec3 along = rotation(normal, 2 * pi * float(i) / 5) * first;
                surfels_.push_back({centre + 2.2f * petal * along, normal, along, 1.1f * petal,
                                    0.85f * petal, colour, 0.65f});
            }
            surfels_.push_back({centre + 0.5f * petal * normal,
                                normal,
                                first,
                                0.6f * petal,
                                0.6f * petal,
                                {0.7f, 0.04f, 0.15f},
                                0.5f});
        }
        // Some have fallen.
        for (auto left = Index(std::sqrt(count_)); left > 0; --left) {
            // Drawn first, since compilers evaluate operands in different orders.
            const float spread = random_.uniform(0.4f, 1);
            const Vec2 at = 1.5f * in_disc() * spread, disc = at / pot_radii;
            const Vec3 place = length(disc) < 1 ? on_moss(disc) + 0.03f * upward
                                                : Vec3{at.x, table_height + 0.03f, at.y};
            surfels_.push_back({place,
                                normalize(upward + 0.4f * random_.direction()),
                                random_.direction(),
                                2.2f * petal,
                                1.6f * petal,
                                {0.9f, 0.45f, 0.58f},
                                0.3f});
        }
    }

    float count_;
    Random shape_, random_; ///< The first makes the same tree at any count.
    std::vector<Vec3> twigs_;
    std::vector<Surfel> surfels_;
};

} // namespace

SplatScene make_bonsai(Index count, Uint64 seed) {
    return light_surfels(Bonsai{count, seed}.surfels());
}

} // namespace splats
