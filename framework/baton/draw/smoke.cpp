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
    BillboardList list{interop};
    std::optional<Buffer<Uint32>> keys, order;
    std::optional<Sort> sort;

    void sort_back_to_front(Queue& queue, const Cloud& cloud, const CameraTransform& camera) {
        const Index capacity = list.billboards.size();
        if (!sort || sort->capacity() != capacity) sort.emplace(queue.device(), capacity);
        const Span<Uint32> distances{ensure_extent(keys, queue, capacity, "puff distances").data(),
                                     cloud.count};
        const Span<Uint32> indices{ensure_extent(order, queue, capacity, "puff order").data(),
                                   cloud.count};
        queue.launch(puff_distances, cloud.count, cloud, camera, distances, indices);
        (*sort)(queue, distances, indices, puff_key_bits);
    }

    PuffLighting light(Queue& queue, const Cloud& cloud, const SmokeStyle& style) {
        if (!style.lighting) return {};
        constexpr float mean_over_disc = 1.0f / 3; // Of billboard.frag's falloff.
        const float coverage = mean_over_disc * (cloud.colours ? 1 : max(style.colour.w, 1e-9f));
        // Cells with few puffs in them would make the shadows flicker.
        const float cell_size =
            0.45f * length(style.bounds.high - style.bounds.low) / std::cbrt(float(cloud.count));
        // The lights are dimmed, since a puff scatters in all directions and not only back.
        return {true, 0.8f * style.lighting->sun, 0.7f * style.lighting->sky,
                shadows.cast(queue, {cloud, 0, coverage, {}}, style.bounds, cell_size,
                             *style.lighting, style.floor.has_value())};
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
    const CameraTransform camera{viewpoint.view, viewpoint.projection, {viewport.z, viewport.w}};

    state.list.reserve(cloud.count);
    state.sort_back_to_front(queue, cloud, camera);
    const PuffLighting lights = state.light(queue, cloud, style);
    with_mapped(queue, write(state.list.billboards), write(state.list.command),
                state.shadows.floor_usage(), [&](auto& out, auto& command, auto& floor) {
                    queue.launch(puff_vertices, max(cloud.count, 1), cloud, camera, style.colour,
                                 lights, *state.order, out, command_words(command));
                    state.shadows.copy_floor_light(queue, floor);
                });
    if (style.floor)
        draw_floor(state.painter, viewpoint, style.bounds, *style.floor,
                   style.lighting.value_or(Lighting{}),
                   lights.lit ? std::optional{state.shadows.floor_shadows()} : std::nullopt);
    state.list.draw(state.painter, "draw smoke", gl::Blend::over, true);
}

} // namespace baton
