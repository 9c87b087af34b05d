#include <baton/algorithms/filters/transform.cuh>

#include <baton/algorithms/filters/steps.hpp>

#include <cmath>
#include <numbers>

namespace baton::filtering {
namespace {

/// Past this, a texture's coordinates are too coarse for an error under two levels.
constexpr int most_texture_side = 8192;

template <class Pixel, class Signature>
void through_texture(const Step& step, std::optional<Image<Pixel>>& image,
                     const Kernel<Signature>& kernel, DVec2 turn) {
    if (!image || image->extent() != step.extent()) {
        if (image) step.queue.finish(); // An earlier call may still be reading it.
        image.emplace(step.workspace.device, step.extent(), "transform");
    }
    copy_picture(step.queue, step.from, FilterTarget{*image}.raster);
    step.queue.launch(kernel, step.extent(), *image, step.from, step.to, turn);
}

} // namespace

void run_transform(const Step& step) {
    const double angle = step.filter.get("angle") * std::numbers::pi / 180;
    const DVec2 turn = DVec2{std::cos(angle), std::sin(angle)} / step.filter.get("scale");
    if (std::max(step.from.size.x, step.from.size.y) > most_texture_side)
        step.queue.launch(transform_by_hand, step.extent(), step.from, step.to, turn);
    else if (step.from.deep)
        through_texture(step, step.workspace.deep_texture, transform_deep, turn);
    else
        through_texture(step, step.workspace.texture, transform, turn);
}

} // namespace baton::filtering
