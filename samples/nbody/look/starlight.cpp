#include <nbody/look/starlight.hpp>

namespace nbody {

using namespace baton;

Starlight::Pyramid::Pyramid(const Device& device, IVec2 size) {
    for (int level = 0; level < 7; ++level, size = (size + 1) / 2) {
        levels.emplace_back(device, size, "starlight");
        smooth.emplace_back(device, size, "smooth starlight");
    }
}

void Starlight::Pyramid::smooth_to(Queue& queue, Index finest, float enough) {
    const Index top = levels.size() - 1;
    for (Index i = 1; i <= top; ++i)
        queue.launch(halve_map, levels[i].extent(), levels[i - 1],
                     i == top ? smooth[i] : levels[i]);
    for (Index i = top; i-- > finest;)
        queue.launch(smooth_map, levels[i].extent(), levels[i], smooth[i + 1],
                     std::ldexp(enough, -2 * int(i)), smooth[i]);
}

Starlight::Starlight(const Interop& interop, Index stars, Index clouds)
    : stars_(float(stars)), clouds_(float(std::max<Index>(clouds, 1))),
      picture_(interop, {1, 1}, {.label = "starlight", .access = Access::write}) {}

void Starlight::draw(Frame& frame, const Buffer<Vec4>& positions, const Buffer<Traits>& traits,
                     float brightness, bool by_speed) {
    Queue& queue = frame.queue();
    const IVec2 size = frame.size();
    if (!maps_ || maps_->points.extent() != size) {
        maps_.reset(); // So that both sizes are never held at once.
        maps_ = {{queue.device(), size},
                 {queue.device(), (size + 1) / 2},
                 {queue.device(), size, "stars"}};
        picture_.resize(size);
    }
    Pyramid &glow = maps_->glow, &dust = maps_->dust;

    // All the bodies together have the same light and the same dust, however many they are.
    const Viewpoint viewpoint = frame.viewpoint();
    const float depth = frame.camera().distance;
    const float pixels_per_unit = 0.5f * float(size.y) * viewpoint.projection[1].y / depth;
    const float pixels = pixels_per_unit * pixels_per_unit;
    const StarlightParams params{.to_clip = viewpoint.projection * viewpoint.view,
                                 .depth = depth,
                                 .light = 0.85f * brightness * pixels / stars_,
                                 // From close by, the stars themselves take over.
                                 .glow = std::min(std::pow(depth / 3, 0.65f), 1.0f),
                                 .dust = 0.3f * pixels / 4 / clouds_,
                                 .max_star = 2 + float(size.y) / 300,
                                 .by_speed = by_speed};
    constexpr float enough_stars = 9, enough_clouds = 6;

    frame.compute(write(picture_), [&](auto& picture) {
        for (Buffer<Vec4>* map : {&glow.levels[0], &dust.levels[0], &maps_->points})
            queue.zero(*map);
        queue.launch(add_dust, positions.size(), positions, traits, params, dust.levels[0]);
        dust.smooth_to(queue, 0, enough_clouds);
        // The surroundings are about a twentieth of the scene across.
        const auto wide = Index(std::clamp(std::ilogb(pixels_per_unit / 40), 1, 6));
        queue.launch(shape_dust, dust.smooth[0].extent(), dust.smooth[wide], params,
                     dust.smooth[0]);
        queue.launch(add_starlight, positions.size(), positions, traits, params, dust.smooth[0],
                     glow.levels[0], maps_->points);
        glow.smooth_to(queue, 1, enough_stars);
        queue.launch(expose, size, glow.levels[0], glow.smooth[1], enough_stars, dust.smooth[0],
                     maps_->points, params, picture);
    });
    frame.draw_image(picture_);
}

} // namespace nbody
