#include "stirrer.hpp"

#include <array>

namespace fluid {

using namespace baton;

namespace {

/// A cyclic palette with a period of 1. Neighbouring colours mix well.
Vec3 colour_at(double phase) {
    constexpr std::array<Vec3, 6> palette{{{1, 0.62f, 0.12f},
                                           {1, 0.26f, 0.14f},
                                           {0.95f, 0.16f, 0.52f},
                                           {0.42f, 0.24f, 1},
                                           {0.1f, 0.5f, 1},
                                           {0.1f, 0.85f, 0.78f}}};
    const double along = (phase - std::floor(phase)) * palette.size();
    const auto first = Index(along);
    return mix(palette[first % palette.size()], palette[(first + 1) % palette.size()],
               smoothstep(0.25f, 0.75f, float(along - double(first))));
}

/// A jet's position, from -1 to 1. They circle the centre, evenly spaced, drifting in and out.
Vec2 jet_position(int which, double time) {
    const double angle = 0.1 * time + 2.0 * pi * which / Brushes::max_count;
    const double radius = 0.68 + 0.2 * std::sin((0.41 - 0.037 * which) * time + 2.4 * which);
    return Vec2(radius * DVec2{std::cos(angle), std::sin(angle)});
}

} // namespace

Vec2 visible_fraction(IVec2 picture) {
    return Vec2(picture) / float(max(picture.x, picture.y));
}

Stirrer::Stirrer(Uint64 seed) : phase_(Random{seed}.uniform(0, 100)) {}

Brushes Stirrer::stir(const Mouse& mouse, IVec2 picture, float seconds, float radius,
                      bool when_idle) {
    time_ += seconds;
    idle_ += seconds;
    const Vec2 visible = visible_fraction(picture);
    Brushes brushes{};

    if (mouse.left || mouse.right) {
        idle_ = 0;
        const Vec2 to = 0.5f + visible * (mouse.position / Vec2(picture) - 0.5f);
        const Vec2 moved =
            visible * (mouse.left ? mouse.left_drag : mouse.right_drag) / Vec2(picture);
        brushes.all[brushes.count++] = {.from = to - moved,
                                        .to = to,
                                        .velocity = 0.6f * moved / seconds,
                                        .colour = colour_at(0.15 * time_),
                                        .radius = radius,
                                        .push = 60,
                                        .ink = mouse.left ? 120.0f : 0.0f};
    }
    if (!when_idle || idle_ < idle_delay) return brushes;

    for (int i = 0; i < Brushes::max_count; ++i) {
        const double now = time_ + phase_;
        const auto position = [&](double time) {
            return 0.5f + 0.5f * visible * jet_position(i, time);
        };
        // Each jet points inward, and swings and pulses so that its stream curls up.
        const Vec2 inward = 0.5f - position(now);
        const float angle = atan2f(inward.y, inward.x) + float(1.1 * std::sin(0.9 * now + 2.4 * i));
        const float pulse = smoothstep(-0.5f, 0.8f, float(std::sin((7 + 0.6 * i) * now)));
        brushes.all[brushes.count++] = {.from = position(now - seconds),
                                        .to = position(now),
                                        .velocity = 0.45f * Vec2{cosf(angle), sinf(angle)},
                                        .colour =
                                            colour_at(double(i) / Brushes::max_count + now / 25),
                                        .radius = radius,
                                        .push = 30 * pulse,
                                        .ink = 6 + 40 * pulse};
    }
    return brushes;
}

} // namespace fluid
