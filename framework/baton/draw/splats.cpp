#include <baton/draw/splats.hpp>

#include <baton/compute/image.hpp>
#include <baton/draw/detail/splats/bulk.hpp>
#include <baton/draw/detail/splats/pipeline.hpp>
#include <kernels/draw/splats/pack.cuh>
#include <kernels/draw/splats/plain.cuh>

#include <fmt/core.h>

namespace baton {

using namespace detail;

namespace {

Index checked_splat_count(Index count, int degree) {
    if (count > Splats::most || degree < 0 || degree > 3)
        throw Error{Errc::bad_argument, "store", "splats",
                    fmt::format("the limits are {} of degree 0 to 3, and these are {} of degree {}",
                                Splats::most, count, degree)};
    return count;
}

SplatView splat_view(const Splats& splats, const Viewpoint& viewpoint, IVec2 size,
                     const SplatStyle& style) {
    const CameraTransform camera{viewpoint.view, viewpoint.projection, size};
    const Mat4 rows = transpose(viewpoint.view);
    const Vec3 x = rows[0].xyz(), y = rows[1].xyz(), z = rows[2].xyz();
    const float near = -camera.depth_of_z.y / camera.depth_of_z.x;
    const Bounds crop = style.crop.value_or(Bounds{Vec3(-INFINITY), Vec3(INFINITY)});
    return {.camera = camera,
            .eye = -(rows[0].w * cross(y, z) + rows[1].w * cross(z, x) + rows[2].w * cross(x, y)) /
                   dot(x, cross(y, z)),
            .middle_depth = camera.w_of_z.x != 0 ? 64 * near : 0,
            .degree = min(style.degree, splats.degree()),
            .scale = style.scale,
            .antialiased = style.antialiased.value_or(splats.antialiased()),
            .crop_low = crop.low,
            .crop_high = crop.high};
}

} // namespace

Viewpoint SplatCamera::viewpoint(std::optional<IVec2> picture) const {
    const Mat3 to_view = transpose(Mat3{rotation[0], -rotation[1], -rotation[2]});
    const Vec2 pixels(picture.value_or(size)), ratio = pixels / Vec2(size);
    const Vec2 scale = 2 * focal * min(ratio.x, ratio.y) / pixels;
    constexpr float near = 0.2f;
    return {{Vec4{to_view[0], 0}, Vec4{to_view[1], 0}, Vec4{to_view[2], 0},
             Vec4{to_view * -position, 1}},
            {Vec4{scale.x, 0, 0, 0}, Vec4{0, scale.y, 0, 0}, Vec4{0, 0, -1, -1},
             Vec4{0, 0, -2 * near, 0}}};
}

Index Splats::bytes_each(int degree) {
    return sizeof(Vec4) + sizeof(SplatShape) +
           Index(harmonics_parts(degree)) * sizeof(HarmonicsPart);
}

Splats::Splats(const Device& device, Index count, int degree)
    : count_(checked_splat_count(count, degree)), degree_(degree),
      memory_(device, count * bytes_each(degree) / sizeof(Vec4), "splats") {}

Splats::Splats(Queue& queue, const SplatScene& scene)
    : Splats(queue.device(), scene.positions.size(), scene.degree) {
    antialiased_ = scene.antialiased;
    const auto terms = Index(harmonic_terms(degree_));
    if (scene.rotations.size() != count_ || scene.scales.size() != count_ ||
        scene.opacities.size() != count_ || scene.harmonics.size() != count_ * terms)
        throw Error{
            Errc::size_mismatch, "store", "splats",
            fmt::format(
                "{} positions need as many rotations, scales and opacities, and {} terms each",
                count_, terms)};

    // In parts, so that the unpacked scene never has to fit the device.
    constexpr Index part = 1 << 18;
    for (Index first = 0; first < count_; first += part) {
        const Index count = min(part, count_ - first);
        const auto upload = [&]<class T>(const std::vector<T>& all, Index each = 1) {
            return Buffer<T>{queue, std::span{all}.subspan(first * each, count * each), "splats"};
        };
        const auto positions = upload(scene.positions), scales = upload(scene.scales),
                   harmonics = upload(scene.harmonics, terms);
        const auto rotations = upload(scene.rotations);
        const auto opacities = upload(scene.opacities);
        const SplatInputs inputs{StridedView{positions}.elements(),
                                 StridedView{rotations}.elements(),
                                 StridedView{scales}.elements(),
                                 StridedView{opacities}.elements(),
                                 {StridedView{harmonics, {terms, count}}.elements()},
                                 true};
        queue.launch(pack_splats, count, inputs, first, stored(queue.device()));
        queue.finish();
    }
}

std::optional<Bounds> Splats::bulk(Queue& queue) const {
    return bulk_of_positions(queue, StridedView{stored(queue.device()).centres, count_}.elements());
}

StoredSplats Splats::stored(const Device& device) const {
    const Linear<const Vec4> memory = memory_.lend();
    check_device(device, memory.device, memory.label);
    auto* const centres = const_cast<Vec4*>(memory.data);
    if (centres == nullptr) return {nullptr, nullptr, nullptr, 0, degree_};
    return {centres, reinterpret_cast<SplatShape*>(centres + count_),
            reinterpret_cast<HarmonicsPart*>(centres + 2 * count_), Uint32(count_), degree_};
}

struct SplatRenderer::State {
    Device device;
    std::unique_ptr<SplatPipeline> pipeline = device.backend() == Backend::cuda
                                                  ? tuned_splat_pipeline(device)
                                                  : plain_splat_pipeline(device);
    // For the other views.
    std::optional<Image<float>> depth;
    std::optional<Buffer<Uint32>> work;
};

SplatRenderer::SplatRenderer(const Device& device) : state_(new State{device}) {}

void SplatRenderer::render(Queue& queue, const Splats& splats, const Viewpoint& viewpoint,
                           const SplatImages& images, const SplatStyle& style) {
    check_present(state_ != nullptr, "a splat renderer");
    auto& [device, pipeline, depth, work] = *state_;
    check_device(queue.device(), &device, style.label);
    SplatTarget target{unwrap<Surface<Rgba16f>>(device, images.colour),
                       unwrap<Surface<float>>(device, images.depth),
                       unwrap<Span2<const float>>(device, images.hiders)};
    const IVec2 size = target.colour.size(), bins = (size + (splat_bin - 1)) / splat_bin;
    for (const IVec2 other : {target.depth.size(), target.hiders.size()})
        if (other != IVec2{} && other != size)
            throw Error{Errc::size_mismatch, "draw", style.label,
                        "its colours and its depths differ in size"};
    if (style.degree < 0 || !(style.scale >= 0 && style.scale < INFINITY) || size.x < 1)
        throw Error{Errc::bad_argument, "draw", style.label,
                    "it needs an image, and a degree and a finite scale that are not negative"};

    if (style.view == SplatStyle::View::depth && target.depth.size() != size) {
        if (!depth || depth->extent() != size) depth.emplace(device, size, "splat depths");
        target.depth = unwrap<Surface<float>>(device, *depth);
    } else if (style.view == SplatStyle::View::work) {
        if (!work || work->extent() != Extent{4 * bins})
            work.emplace(device, 4 * bins, "splat work");
        target.work = work->data();
    }

    SplatView view = splat_view(splats, viewpoint, size, style);
    const int band = (1 << 16) / bins.x;
    for (int row = 0; row < bins.y; row += band) {
        view.first_row = row * splat_bin;
        view.bins = {bins.x, min(band, bins.y - row)};
        view.size = {size.x, min(band * splat_bin, size.y - view.first_row)};
        pipeline->draw(queue, splats.stored(device), view, target);
    }
    if (style.view == SplatStyle::View::depth)
        queue.launch(paint_splat_depth, Extent{size}, target.depth, style.middle_depth,
                     target.colour);
    if (style.view == SplatStyle::View::work)
        queue.launch(paint_splat_work, Extent{size}, *work, target.colour);
}

} // namespace baton
