// Translucent puffs, sorted on the device and drawn from back to front.
#pragma once

#include <baton/draw/floor.hpp>
#include <baton/draw/particles.hpp>

namespace baton {

struct SmokeStyle {
    /// For particles that have none of their own: a linear colour, and the opacity at the centre.
    Vec4 colour{0.8f, 0.8f, 0.8f, 0.2f};
    /// Left empty, colours are shown as they are. With it, what a colour has above 1 still glows.
    std::optional<Lighting> lighting = Lighting{};
    Bounds bounds{}; ///< Only what is within casts shadows.
    std::optional<FloorStyle> floor{};
};

/// Draws into the current framebuffer and viewport, with one mapping and no read-back. Draw solid
/// things first: they hide puffs, and puffs hide nothing.
class SmokeRenderer {
public:
    explicit SmokeRenderer(const Interop& interop);
    SmokeRenderer(SmokeRenderer&&) noexcept;
    SmokeRenderer& operator=(SmokeRenderer&&) noexcept;
    ~SmokeRenderer();

    /// About how much device memory it takes for each particle.
    static constexpr Index bytes_per_particle = 50;

    void draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
              const SmokeStyle& style = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace baton
