// Gray and Scott's reaction and diffusion, growing like coral. Draw with the mouse to sow more.
// With --input, the picture's brightness shapes the pattern.
#include <baton/play.hpp>

using namespace baton;

BATON_SLIDER(feed, 0.042f, 0.01f, 0.07f);
BATON_SLIDER(decay, 0.061f, 0.045f, 0.07f);
BATON_SLIDER(variety, 0.5f, 0, 1);
BATON_INT_SLIDER(steps, 16, 1, 100);

/// The two concentrations at an offset from `at`: the food in x, and its consumer in y. The edges
/// wrap around.
Vec2 state_at(const Play& play, Index2 at, int dx, int dy) {
    const auto wrap = [](int i, int size) { return i < 0 ? size - 1 : i < size ? i : 0; };
    return play.state[{wrap(at.x + dx, at.width), wrap(at.y + dy, at.height)}].xy();
}

BATON_KERNEL(evolve, Index2 at, Span2<Vec4> next, Play play) {
    // Start with random patches.
    if (play.step == 0) {
        const IVec2 patch = IVec2(at) / 8;
        const bool seeded = Random{play.seed, Uint64(patch.y) << 32 | patch.x}.uniform() < 0.05f;
        next[at] = seeded ? Vec4{0.5f, 0.5f, 0, 0} : Vec4{1, 0, 0, 0};
        return;
    }

    // Diffuse, by a nine-point Laplacian.
    const Vec2 here = state_at(play, at, 0, 0);
    const Vec2 sides = state_at(play, at, -1, 0) + state_at(play, at, 1, 0) +
                       state_at(play, at, 0, -1) + state_at(play, at, 0, 1);
    const Vec2 corners = state_at(play, at, -1, -1) + state_at(play, at, 1, -1) +
                         state_at(play, at, -1, 1) + state_at(play, at, 1, 1);
    const Vec2 diffusion = Vec2{1, 0.5f} * (0.2f * sides + 0.05f * corners - here);

    // React. Where decay is faster, ridges break up into spots.
    const float extra_decay = play.input.size().x > 0 ? 0.8f - 2.5f * sample(play.input, at.uv()).y
                                                      : dot(at.centred(), at.centred()) - 0.35f;
    const float loss = feed + decay + 0.007f * variety * min(extra_decay, 1.1f);
    const float eaten = here.x * here.y * here.y;
    Vec2 after = here + diffusion + Vec2{feed * (1 - here.x) - eaten, eaten - loss * here.y};
    if (play.pressed && length(Vec2(IVec2(at)) - play.mouse) < 10) after = Vec2(0.5f);
    after = clamp(after, 1e-9f, 1); // Far smaller numbers would slow a CPU down.
    next[at] = {after.x, after.y, 0, 0};
}

BATON_KERNEL(paint, Index2 at, Span2<Vec4> image, Play play) {
    // Treat the consumer's concentration as a height, and find its normal.
    const float height = state_at(play, at, 0, 0).y;
    const Vec3 normal =
        normalize(Vec3{state_at(play, at, -1, 0).y - state_at(play, at, 1, 0).y,
                       state_at(play, at, 0, -1).y - state_at(play, at, 0, 1).y, 0.16f});
    const Vec3 to_light = normalize(Vec3{-0.5f, 0.6f, 0.65f});

    // Take the colour from the distance to the centre, or from the input picture.
    const float radius = length(at.centred());
    Vec3 coral =
        mix(Vec3{1.0f, 0.62f, 0.2f}, Vec3{0.95f, 0.13f, 0.16f}, smoothstep(0, 0.65f, radius));
    coral = mix(coral, Vec3{0.04f, 0.5f, 0.62f}, smoothstep(0.6f, 1.1f, radius));
    if (play.input.size().x > 0) {
        const Vec3 given = sample(play.input, at.uv()).xyz();
        coral = 0.03f + 1.2f * given * given;
    }

    // Light it.
    const float raised = smoothstep(0.08f, 0.27f, height);
    const Vec3 body = mix(Vec3{0.004f, 0.012f, 0.035f}, coral, raised);
    const float specular = powf(max(dot(normal, normalize(to_light + Vec3{0, 0, 1})), 0), 40);
    const Vec3 light =
        body * (0.12f + 0.95f * max(dot(normal, to_light), 0)) + 0.45f * specular * raised;
    image[at] = {sqrt(clamp(light, 0, 1)), 1};
}
