// Splats. Kernels draw them into a shared image, and GL blends that in.
#include <baton/draw/detail/arrays/array_draw.hpp>

#include <baton/draw/detail/depth_copy.hpp>
#include <baton/draw/detail/splats/bulk.hpp>
#include <kernels/draw/splats/pack.cuh>

#include <baton_shaders.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

using namespace detail;

/// `prepare` is called once the inputs are mapped, and returns the splats.
void blend_splats_in(ArrayDraw& draw, const Viewpoint& viewpoint, const SplatStyle& style,
                     const std::function<const Splats&()>& prepare) {
    ArrayScratch& scratch = draw.scratch;
    const Interop& interop = draw.painter.interop();
    if (!scratch.splat_renderer) scratch.splat_renderer.emplace(interop.device());
    auto& image = draw.sized(scratch.splat_image, draw.viewport(), "splats");
    const auto render = [&](auto& colour, auto&... hiders) {
        scratch.splat_renderer->render(draw.queue(), prepare(), viewpoint,
                                       {colour, Surface<float>{}, hiders...}, style);
    };
    if (style.depth_test && !can_copy_depths())
        throw draw.refusal("kernels cannot test against multisampled depth; turn depth_test off",
                           Errc::unsupported);
    if (style.depth_test &&
        copy_depths(current_viewport(interop.context(), style.label),
                    draw.sized(scratch.depths, draw.viewport(), "scene depths")))
        draw.compute(render, write(image), read(*scratch.depths));
    else
        draw.compute(render, write(image));

    const auto stage = interop.time_gl(style.label);
    draw.painter.shade(shaders::splats_glsl,
                       {{image}, {}, draw.blend(), [&](const gl::Program& program) {
                            program.set("in_scene", draw.in_scene());
                        }});
}

/// A list of terms with none beside them is one for each splat.
StridedView rows_of_terms(const StridedView& harmonics, Index splats) {
    return harmonics.extent == splats && splats != 1 ? harmonics.transposed() : harmonics;
}

} // namespace

std::optional<Bounds> Painter::find_bulk(Queue& queue, const StridedView& positions) {
    ArrayDraw draw{*this, &queue, "find the bulk"};
    draw.add_input(positions, "positions", 2, 4);
    std::optional<Bounds> bulk;
    draw.compute([&] { bulk = bulk_of_positions(queue, draw.list(positions)); });
    return bulk;
}

void Painter::draw_splats(Queue& queue, const Splats& splats, const Viewpoint& viewpoint,
                          const SplatStyle& style) {
    ArrayDraw draw{*this, &queue, style.label};
    blend_splats_in(draw, viewpoint, style, [&]() -> const Splats& { return splats; });
}

void Painter::draw_splats(Queue& queue, const SplatArrays& arrays, const Viewpoint& viewpoint,
                          const SplatStyle& style) {
    ArrayDraw draw{*this, &queue, style.label};
    const Index count = draw.add_input(arrays.positions, "positions", 3, 4);
    draw.require_count("rotations", draw.add_input(arrays.rotations, "rotations", 4, 4), count,
                       "positions");
    draw.require_count("scales", draw.add_input(arrays.scales, "scales", 3, 4), count, "positions");
    draw.require_count("opacities", draw.add_input(arrays.opacities, "opacities", 1, 1), count,
                       "positions");
    if (count == 0) return;

    std::vector harmonics{rows_of_terms(arrays.harmonics, count)};
    if (arrays.rest && !arrays.rest->extent.empty()) harmonics.push_back(*arrays.rest);
    Index terms = 0;
    for (const StridedView& rows : harmonics) {
        draw.add_input(rows, "harmonics", 3, 3);
        draw.require_count("rows of harmonics", rows.extent.height, count, "positions");
        terms += rows.extent.width;
    }
    const int degree = int(std::sqrt(double(terms))) - 1;
    if (degree < 0 || degree > 3 || Index(harmonic_terms(degree)) != terms)
        throw draw.refusal(
            fmt::format("each has {} terms of harmonics, and must have 1, 4, 9 or 16", terms));

    std::optional<Splats>& packed = draw.scratch.packed_splats;
    if (!packed || packed->size() != count || packed->degree() != degree)
        packed.emplace(queue.device(), count, degree);
    blend_splats_in(draw, viewpoint, style, [&]() -> const Splats& {
        const SplatInputs inputs{draw.list(arrays.positions),
                                 draw.list(arrays.rotations),
                                 draw.list(arrays.scales),
                                 draw.list(arrays.opacities),
                                 {draw.grid(harmonics.front()), draw.grid(harmonics.back())},
                                 arrays.activated};
        queue.launch(pack_splats, count, inputs, Index{0}, packed->stored(queue.device()));
        return *packed;
    });
}

} // namespace baton
