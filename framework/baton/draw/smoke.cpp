#include <baton/draw/smoke.hpp>

#include <baton/algorithms/arrays.hpp>
#include <baton/draw/detail/particles/billboards.hpp>
#include <baton/draw/detail/particles/shadows.hpp>
#include <kernels/draw/particles/smoke.cuh>

namespace baton {

using namespace detail;

struct SmokeRenderer::State {
    Interop interop;
    Painter painter{interop};
    Shadows shadows{interop};
    SplatList list{interop};
    std::optional<Buffer<Uint32>> keys, order;
    std::optional<Sort> sort;

    void put_in_order(Queue& queue, const Cloud& cloud, const Lens& lens) {
        const Index room = list.splats.size();
        if (!sort || sort->capacity() != room) sort.emplace(queue.device(), room);
        const Span<Uint32> by{fit(keys, queue, room, "puff distances").data(), cloud.count};
        const Span<Uint32> numbers{fit(order, queue, room, "puff order").data(), cloud.count};
        queue.launch(puff_distances, cloud.count, cloud, lens, by, numbers);
        (*sort)(queue, by, numbers, puff_key_bits);
    }

    PuffLight light(Queue& queue, const Cloud& cloud, const SmokeStyle& style) {
        if (!style.lighting) return {};
        constexpr float mean_over_disc = 1.0f / 3; // Of splat.frag's profile.
        const float haze = mean_over_disc * (cloud.colours ? 1 : max(style.colour.w, 1e-9f));
        // Cells with few puffs in them would make the shadows flicker.
        const float cell =
            0.45f * length(style.bounds.high - style.bounds.low) / std::cbrt(float(cloud.count));
        // A puff sends its light every way, not only back.
        return {true, 0.8f * style.lighting->sun, 0.7f * style.lighting->sky,
                shadows.cast(queue, {cloud, 0, haze, {}}, style.bounds, cell, *style.lighting,
                             style.floor.has_value())};
    }
};

SmokeRenderer::SmokeRenderer(const Interop& interop) : state_(new State{interop}) {}
SmokeRenderer::SmokeRenderer(SmokeRenderer&&) noexcept = default;
SmokeRenderer& SmokeRenderer::operator=(SmokeRenderer&&) noexcept = default;
SmokeRenderer::~SmokeRenderer() = default;

void SmokeRenderer::draw(Queue& queue, const Particles& particles, const Viewpoint& viewpoint,
                         const SmokeStyle& style) {
    check_present(state_ != nullptr, "a smoke renderer");
    State& state = *state_;
    const Cloud cloud = checked_cloud(queue.device(), particles, "smoke");
    const IVec4 viewport = current_viewport(state.interop.context(), "smoke");
    const Lens lens{viewpoint.view, viewpoint.projection, {viewport.z, viewport.w}};

    state.list.reserve(cloud.count);
    state.put_in_order(queue, cloud, lens);
    const PuffLight lamps = state.light(queue, cloud, style);
    with_mapped(queue, write(state.list.splats), write(state.list.command),
                state.shadows.floor_usage(), [&](auto& out, auto& command, auto& floor) {
                    queue.launch(puff_vertices, max(cloud.count, 1), cloud, lens, style.colour,
                                 lamps, *state.order, out, words_of(command));
                    state.shadows.hand_over(queue, floor);
                });
    if (style.floor)
        draw_floor(state.painter, viewpoint, style.bounds, *style.floor,
                   style.lighting.value_or(Lighting{}),
                   lamps.lit ? std::optional{state.shadows.on_floor()} : std::nullopt);
    state.list.draw(state.painter, "draw smoke", gl::Blend::over, true);
}

} // namespace baton
