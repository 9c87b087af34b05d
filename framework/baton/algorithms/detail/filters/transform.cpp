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
                     const Kernel<Signature>& kernel, DVec2 rotation) {
    // A GPU truncates normalised texture coordinates, which is exact if the sides are powers of
    // two.
    const Extent size = step.extent(),
                 padded{std::bit_ceil(size.width), std::bit_ceil(size.height)};
    if (!image || image->extent() != padded) {
        if (image) step.queue.finish(); // An earlier call may still be reading it.
        image.emplace(step.workspace.device, padded, "transform");
    }
    // Bilinear filtering at the edge also reads the pixel past it.
    const Extent used{std::min(size.width + 1, padded.width),
                      std::min(size.height + 1, padded.height)};
    step.queue.launch(copy_pixels, used, step.from, FilterTarget{*image}.view);
    step.queue.launch(kernel, step.extent(), *image, step.from, step.to, rotation);
}

} // namespace

void run_transform(const Step& step) {
    const double angle = step.filter.get("angle") * std::numbers::pi / 180;
    const DVec2 rotation = DVec2{std::cos(angle), std::sin(angle)} / step.filter.get("scale");
    if (std::max(step.from.size.x, step.from.size.y) > most_texture_side)
        step.queue.launch(transform_by_hand, step.extent(), step.from, step.to, rotation);
    else if (step.from.is_16_bit)
        through_texture(step, step.workspace.texture16, transform_deep, rotation);
    else
        through_texture(step, step.workspace.texture8, transform, rotation);
}

} // namespace baton::filtering
