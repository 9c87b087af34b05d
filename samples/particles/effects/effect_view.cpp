// The scenes of sparks and smoke: their parameters, their look and their results.
#include "effects.hpp"

#include <particles/view.hpp>

#include <fmt/core.h>

namespace particles {
namespace {

using namespace baton;

/// A built-in effect, adjusted to look good with these renderers.
Effect styled_effect(EffectScene scene, Index capacity) {
    Effect effect = make_effect(scene, capacity);
    if (scene == EffectScene::smoke) {
        // Wide, thin puffs merge into sheets where small ones would show as grains.
        effect.flow.turbulence = 0.3f;
        effect.flow.eddy_size = 0.32f;
        for (Emitter& emitter : effect.emitters) {
            emitter.birth_size *= 1.3f;
            emitter.end_size *= 1.8f;
            for (Vec4& colour : emitter.colours) colour.w *= 0.4f;
        }
        return effect;
    }
    // Millions of similar sparks blur into a haze, so add a few large, bright ones at any count.
    Emitter& jet = effect.emitters.front();
    Emitter embers = jet;
    jet.spread = 0.1f;
    embers.share = min(2.0e4f / float(capacity), 0.3f);
    embers.spread = 0.75f;
    embers.velocity *= 0.9f;
    embers.birth_size = 0.009f;
    embers.end_size = 0.006f;
    for (int i = 0; i < 3; ++i) embers.colours[i].w = 0.5f;
    effect.emitters.push_back(embers);
    effect.flow.turbulence = 0.8f;
    return effect;
}

/// Swings the nozzles round, which spins their streams into ribbons.
void swing_emitters(std::span<Emitter> emitters, float time) {
    for (Index i = 0; i < emitters.size(); ++i) {
        const float angle = i == 0 ? 7 * time : 3 * time + float(i);
        const float reach = i == 0 ? 0.36f + 0.12f * sinf(1.3f * time) : 0.1f;
        emitters[i].velocity += reach * Vec3{cosf(angle), 0, sinf(angle)};
    }
}

struct EffectControls {
    Setup& setup;
    Effect scene;

    const float& emission = setup.parameter("emission", 1.0f, {0, 1},
                                            {.help = "The birth rate; 1 keeps the buffers full"});
    const float& lifetime = setup.parameter(
        "lifetime", 1.0f, {0.01, 100}, {.help = "Times the scene's own", .slider = Range{0.2, 3}});
    const float& size = setup.parameter("particle-size", 1.0f, {0.01, 100},
                                        {.help = "Times the scene's own", .slider = Range{0.2, 4}});
    const float& opacity = setup.parameter(
        "opacity", 1.0f, {0.01, 100},
        {.help = "Times the scene's own; for sparks, their brightness", .slider = Range{0.1, 10}});
    const float& turbulence =
        setup.parameter("turbulence", scene.flow.turbulence, {0, 1e30},
                        {.help = "The speed of the air's curl noise", .slider = Range{0, 3}});
    const float& eddy_size = setup.parameter("eddy-size", scene.flow.eddy_size, {0.001, 1000},
                                             {.help = "Of that noise", .slider = Range{0.1, 2}});
    const float& drag = setup.parameter(
        "drag", scene.flow.drag, {0, 1e30},
        {.help = "How quickly particles follow the air, per second", .slider = Range{0, 8}});
    const float& attractor = setup.parameter(
        "attractor", 6.0f, {-1e30, 1e30},
        {.help = "The pointer's pull; below 0 it repels", .slider = Range{-20, 20}});
};

class EffectView final : public View {
public:
    EffectView(Setup& setup, const CommonOptions& common, EffectControls controls)
        : common_(common), controls_(std::move(controls)),
          effects_(setup.queue(), {common.count, setup.seed()}),
          pulls_(setup.is_given("attractor")) {
        if (common.scene == "smoke")
            smoke_.emplace(setup.interop());
        else
            sparks_.emplace(setup.interop());
        setup.camera = {.target = {0, smoke_ ? 0.15f : -0.05f, 0},
                        .distance = smoke_ ? 4.3f : 4,
                        .yaw = 0.3f,
                        .pitch = 0.2f};
        setup.look.background =
            smoke_ ? Vec3{0.003f, 0.004f, 0.008f} : Vec3{0.001f, 0.001f, 0.003f};
        setup.look.bloom = smoke_ ? 0 : 0.3f;
        setup.look.uses_depth = smoke_.has_value();
    }

    void frame(Frame& frame) override {
        const Effect effect = current_effect(frame);
        if (frame.advancing()) effects_.advance(effect, min(frame.delta(), 0.05f));

        const Particles particles{effects_.positions(), effects_.colours(), effects_.live()};
        FloorStyle floor{
            .colour = {0.04f, 0.05f, 0.075f}, .background = frame.look().background, .tile = 0};
        if (smoke_) {
            smoke_->draw(frame.queue(), particles, frame.viewpoint(),
                         {.lighting = Lighting{.to_sun = {0.7f, 0.65f, 0.2f}},
                          .bounds = {{-1.6f, -1, -1.6f}, {1.6f, 1.8f, 1.6f}},
                          .floor = floor});
        } else {
            // The sparks are what lights this floor, and none is ever below it.
            floor.radius = 2.8f;
            floor.is_backdrop = true;
            draw_floor(frame.painter(), frame.viewpoint(), {}, floor,
                       {.sun = Vec3{0.5f, 0.2f, 0.07f} * controls_.emission, .sky = Vec3(0.04f)});
            sparks_->draw(
                frame.queue(), particles, frame.viewpoint(),
                {.raster = common_.wanted_raster(), .colour = Vec3(14), .depth_test = false});
        }
        frame.ui([&] {
            ui::heading("Simulation");
            ui::figure("Capacity", fmt::format("{}", effects_.capacity()));
            if (sparks_) ui::raster_figures(sparks_->choice());
            ui::note("Move the pointer among them.");
        });
    }

    void report(Json& results) override {
        const ParticleCounts counts = effects_.counts();
        results.set("particles", counts.live);
        results.set("radius", double(controls_.scene.emitters.front().birth_size * controls_.size));
        results.set("kinetic_energy", effects_.kinetic_energy());
        results.set("capacity", effects_.capacity());
        results.set("births", counts.births);
        results.set("deaths", counts.deaths);
        results.set("raster", to_string(sparks_ ? sparks_->choice().path() : Raster::gl));
    }

    void write(CsvWriter& csv) override {
        for (const EffectParticle& particle : effects_.download())
            csv.add(particle.position, particle.velocity);
    }

private:
    Effect current_effect(Frame& frame) {
        Effect effect = controls_.scene;
        effect.emission = controls_.emission;
        if (sparks_) swing_emitters(effect.emitters, frame.time());
        for (Emitter& emitter : effect.emitters) {
            emitter.lifetime *= controls_.lifetime;
            emitter.birth_size *= controls_.size;
            emitter.end_size *= controls_.size;
            for (Vec4& colour : emitter.colours) colour.w *= controls_.opacity;
        }
        effect.flow.gravity = common_.tilted(effect.flow.gravity);
        effect.flow.turbulence = controls_.turbulence;
        effect.flow.eddy_size = controls_.eddy_size;
        effect.flow.drag = controls_.drag;
        effect.flow.attractor = attractor(frame);
        return effect;
    }

    /// Follows the pointer once that has moved, and fades out where it is far from the scene.
    Attractor attractor(Frame& frame) {
        const Mouse& mouse = frame.mouse();
        follows_ |= mouse.moved;
        if (!follows_) return {{0.8f, 0.2f, 0}, pulls_ ? controls_.attractor : 0};
        if (mouse.left || mouse.right) return {}; // The drag is moving the camera.
        Vec3 point = frame.point_under_mouse();
        point.y = max(point.y, -0.9f);
        return {point, controls_.attractor * (1 - smoothstep(1.3f, 1.8f, length(point)))};
    }

    CommonOptions common_;
    EffectControls controls_;
    Effects effects_;
    std::optional<SpriteRenderer> sparks_;
    std::optional<SmokeRenderer> smoke_;
    bool pulls_, follows_ = false;
};

} // namespace

std::unique_ptr<View> make_effect_view(Setup& setup, const CommonOptions& common, bool chosen) {
    const EffectScene scene = common.scene == "smoke" ? EffectScene::smoke : EffectScene::fountain;
    EffectControls controls{setup, styled_effect(scene, common.count)};
    if (!chosen) return nullptr;
    const bool is_smoke = scene == EffectScene::smoke;
    check_memory(setup, common,
                 Effects::bytes_each + (is_smoke ? SmokeRenderer::bytes_per_particle
                                                 : SpriteRenderer::bytes_per_particle));
    if (is_smoke) setup.set_aside({"raster"}, "smoke is always drawn by GL");
    return std::make_unique<EffectView>(setup, common, std::move(controls));
}

} // namespace particles
