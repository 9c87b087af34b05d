#include <kernels/filters/transform.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>
#include <kernels/filters/stencil.cuh>

#include <bit>
#include <cmath>
#include <numbers>

namespace baton::filtering {
namespace {

/// Past this, the padding would cost too much memory.
constexpr int most_texture_side = 8192;

template <class Pixel, class Signature>
void through_texture(const Step& step, std::optional<Image<Pixel>>& image,
                     const Kernel<Signature>& kernel, DVec2 turn) {
    // A GPU cuts a place, from 0 to 1, short. With sides that are powers of two it loses nothing.
    const Extent own = step.extent(), padded{std::bit_ceil(own.width), std::bit_ceil(own.height)};
    if (!image || image->extent() != padded) {
        if (image) step.queue.finish(); // An earlier call may still be reading it.
        image.emplace(step.workspace.device, padded, "transform");
    }
    // A blend at the edge also reads the pixel past it.
    const Extent used{std::min(own.width + 1, padded.width),
                      std::min(own.height + 1, padded.height)};
    step.queue.launch(copy_pixels, used, step.from, FilterTarget{*image}.raster);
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
