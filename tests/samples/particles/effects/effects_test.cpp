#include <particles/effects/curl_noise.hpp>
#include <particles/effects/effects.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

namespace baton::test {
namespace {

using namespace particles;

using EffectParticles = OnEachBackend;
BATON_ON_EACH_BACKEND(EffectParticles);

TEST_P(EffectParticles, TheLiveCountIsBirthsMinusDeaths) {
    for (const EffectScene scene : {EffectScene::fountain, EffectScene::smoke}) {
        Effects effects{queue(), {.capacity = 1000}};
        Effect effect = make_effect(scene, 1000);
        // Steady, overflowing, and dying out.
        for (const auto& [emission, least, most] :
             {std::tuple{1.0f, 900u, 1000u}, {50.0f, 950u, 1000u}, {0.0f, 0u, 0u}}) {
            effect.emission = emission;
            for (int frame = 0; frame < 80; ++frame) {
                effects.advance(effect, 0.1f);
                const ParticleCounts counts = effects.counts();
                ASSERT_EQ(counts.live, counts.births - counts.deaths);
            }
            EXPECT_GE(effects.download().size(), least) << emission;
            EXPECT_LE(effects.download().size(), most) << emission;
        }
        EXPECT_GT(effects.counts().deaths, 2000u);
        EXPECT_EQ(effects.kinetic_energy(), 0);
    }
}

TEST_P(EffectParticles, SizeAndColourFollowAgeAndTheOldestComeFirst) {
    // At a steady speed and with nothing to stop it, height tells age.
    const Emitter emitter{.position = {},
                          .radius = 0,
                          .spread = 0,
                          .lifetime = 2,
                          .birth_size = 0,
                          .end_size = 3,
                          .colours = {{0, 0, 0, 1}, {1, 1, 0, 1}, {2, 0, 0, 1}, {3, 0, 0, 1}}};
    Effects effects{queue(), {.capacity = 500}};
    for (int frame = 0; frame < 60; ++frame) effects.advance({{emitter}, {.drag = 0}}, 0.05f);
    EXPECT_LE(effects.bytes(), Effects::bytes_each * effects.capacity() + 8192);
    const auto positions = queue().download(effects.positions());
    const auto colours = queue().download(effects.colours());
    const Uint32 live = queue().download(effects.live())[0];
    ASSERT_GT(live, 400u);
    EXPECT_EQ(effects.kinetic_energy(), live / 2.0);
    for (Index i = 0; i < live; ++i) {
        const float age = positions[i].y, thirds = positions[i].w;
        ASSERT_NEAR(age / thirds * 3, 1.5f, 0.502f); // The lifetime.
        ASSERT_NEAR(colours[i].x, thirds, 1e-5f);
        ASSERT_NEAR(colours[i].y, std::max(0.0f, 1 - std::abs(thirds - 1)), 1e-5f);
        ASSERT_LT(age, positions[i > 0 ? i - 1 : 0].y + 0.0501f);
    }
}

TEST_P(EffectParticles, TheAttractorDrawsThemIn) {
    const Vec3 point{0.8f, 0.3f, 0};
    const auto mean_distance = [&](float strength) {
        Effects effects{queue(), {.capacity = 500}};
        Effect effect = make_effect(EffectScene::smoke, 500);
        effect.flow.attractor = {point, strength};
        for (int frame = 0; frame < 100; ++frame) effects.advance(effect, 0.05f);
        const std::vector<EffectParticle> alive = effects.download();
        float sum = 0;
        for (const EffectParticle& particle : alive) sum += length(particle.position - point);
        return sum / float(alive.size());
    };
    EXPECT_LT(mean_distance(10), 0.6f * mean_distance(0));
}

TEST_P(EffectParticles, BadSettingsAndBlowUpsAreNamed) {
    EXPECT_ERROR(Effects(queue(), {.capacity = Index{1} << 40}), bad_usage, "1099511627776");
    Effects effects{queue(), {.capacity = 100}};
    EXPECT_ERROR(effects.advance({std::vector<Emitter>(9)}, 1), bad_usage, "emitters", "0 to 8");
    EXPECT_ERROR(effects.advance({{{.lifetime = 0}}}, 1), bad_usage, "lifetime");
    const auto run = [&] {
        for (int frame = 0; frame < 9; ++frame) {
            effects.advance({{Emitter{}}, {.gravity = {0, INFINITY, 0}}}, 0.1f);
            queue().finish();
        }
    };
    EXPECT_ERROR(run(), not_finite, "non-finite");
}

TEST(CurlNoise, HasNoDivergence) {
    Random random{3};
    double divergence = 0, stretching = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec3 at = random.direction() * 4;
        float sum = 0;
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 step{};
            step[axis] = 1e-3f;
            const float change = (curl_noise(at + step) - curl_noise(at - step))[axis];
            sum += change;
            stretching += std::abs(change);
        }
        divergence += std::abs(sum);
    }
    EXPECT_LT(divergence, 0.005 * stretching);
}

} // namespace
} // namespace baton::test
