// Gray and Scott's reaction and diffusion, growing like coral. Draw with the mouse to sow more.
// With --input, the picture's brightness shapes the pattern.
#include <baton/play.hpp>

using namespace baton;

BATON_SLIDER(feed, 0.042f, 0.01f, 0.07f);
BATON_SLIDER(decay, 0.061f, 0.045f, 0.07f);
BATON_SLIDER(variety, 0.5f, 0, 1);
BATON_INT_SLIDER(steps, 16, 1, 100);

/// The food in x and what eats it in y, at a pixel near `at`. The edges wrap around.
Vec2 near(const Play& play, Index2 at, int dx, int dy) {
    const auto wrap = [](int i, int size) { return i < 0 ? size - 1 : i < size ? i : 0; };
    return play.state[{wrap(at.x + dx, at.width), wrap(at.y + dy, at.height)}].xy();
}

BATON_KERNEL(evolve, Index2 at, Span2<Vec4> next, Play play) {
    if (play.step == 0) {
        const IVec2 patch = IVec2(at) / 8;
        const bool sown = Random{play.seed, Uint64(patch.y) << 32 | patch.x}.uniform() < 0.05f;
        next[at] = sown ? Vec4{0.5f, 0.5f, 0, 0} : Vec4{1, 0, 0, 0};
        return;
    }
    const Vec2 here = near(play, at, 0, 0);
    const Vec2 sides =
        near(play, at, -1, 0) + near(play, at, 1, 0) + near(play, at, 0, -1) + near(play, at, 0, 1);
    const Vec2 corners = near(play, at, -1, -1) + near(play, at, 1, -1) + near(play, at, -1, 1) +
                         near(play, at, 1, 1);
    const Vec2 spread = Vec2{1, 0.5f} * (0.2f * sides + 0.05f * corners - here);

    // Where decay is faster, ridges break up into spots.
    const float harsh = play.input.size().x > 0 ? 0.8f - 2.5f * sample(play.input, at.uv()).y
                                                : dot(at.centred(), at.centred()) - 0.35f;
    const float loss = feed + decay + 0.007f * variety * min(harsh, 1.1f);
    const float eaten = here.x * here.y * here.y;
    Vec2 after = here + spread + Vec2{feed * (1 - here.x) - eaten, eaten - loss * here.y};
    if (play.pressed && length(Vec2(IVec2(at)) - play.mouse) < 10) after = Vec2(0.5f);
    after = clamp(after, 1e-9f, 1); // Far smaller numbers would slow a CPU down.
    next[at] = {after.x, after.y, 0, 0};
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    const float height = near(play, at, 0, 0).y;
    const Vec3 normal = normalize(Vec3{near(play, at, -1, 0).y - near(play, at, 1, 0).y,
                                       near(play, at, 0, -1).y - near(play, at, 0, 1).y, 0.16f});
    const Vec3 lamp = normalize(Vec3{-0.5f, 0.6f, 0.65f});

    const float out = length(at.centred());
    Vec3 coral = mix(Vec3{1.0f, 0.62f, 0.2f}, Vec3{0.95f, 0.13f, 0.16f}, smoothstep(0, 0.65f, out));
    coral = mix(coral, Vec3{0.04f, 0.5f, 0.62f}, smoothstep(0.6f, 1.1f, out));
    if (play.input.size().x > 0) {
        const Vec3 given = sample(play.input, at.uv()).xyz();
        coral = 0.03f + 1.2f * given * given;
    }
    const float raised = smoothstep(0.08f, 0.27f, height);
    const Vec3 body = mix(Vec3{0.004f, 0.012f, 0.035f}, coral, raised);
    const float gleam = powf(max(dot(normal, normalize(lamp + Vec3{0, 0, 1})), 0), 40);
    const Vec3 light = body * (0.12f + 0.95f * max(dot(normal, lamp), 0)) + 0.45f * gleam * raised;
    image[at] = {sqrt(clamp(light, 0, 1)), 1};
}
