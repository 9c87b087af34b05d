#include <kernels/filters/blur.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>
#include <kernels/filters/banded.cuh>

#include <cmath>
#include <numbers>
#include <numeric>

namespace baton::filtering {

namespace {

int radius_for(double sigma) {
    return int(std::ceil(3 * sigma));
}

double sum_of(const std::vector<float>& weights) {
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

/// Calls `blur(top, columns)` for bands of rows: small enough for a CPU's cache or large enough to
/// fill a GPU, and never as large as a large picture.
template <class Sum, class Blur> void for_each_band(const Step& step, Blur blur) {
    const IVec2 size = step.from.size;
    const int pixels = step.on_gpu() ? 1 << 23 : 1 << 19, least_rows = size.x < 1 << 16 ? 64 : 1;
    const int rows = std::max(pixels / size.x, least_rows);
    for (int top = 0; top < size.y; top += rows) {
        const int height = std::min(rows, size.y - top);
        // An odd pitch spreads a column over the cache's sets.
        blur(top, step.workspace.step_scratch.rows<Sum>(step.workspace.device, {height, size.x},
                                                        Index(height | 1)));
    }
}

/// The first pass of a Gaussian, and then `across(work, columns, top, weights, radius)`.
template <class Across> void blur_by_elements(const Step& step, double sigma, Across across) {
    const int radius = radius_for(sigma), width = step.from.size.x;
    const float* weights = step.weights([&] {
        const std::vector<float> curve = gaussian_weights(radius, sigma);
        const double sum = sum_of(curve);
        std::vector<float> padded(curve.size() + 2 * run_length);
        for (Index i = 0; i < curve.size(); ++i) padded[run_length + i] = float(curve[i] / sum);
        return padded;
    });
    for_each_band<Float4>(step, [&](int top, Span2<Float4> columns) {
        const int rows = columns.size().x;
        step.queue.launch(gaussian_down, {Index(width), Step::ceil_div(rows, run_length)},
                          step.from, top, columns, weights, radius);
        across(Extent{Index(rows), Step::ceil_div(width, run_length)}, columns, top, weights,
               radius);
    });
}

/// One pass, in which each warp walks down a strip.
bool blur_in_strips(const Step& step, const Band& band) {
    const auto& kernel = band.radius <= 8    ? blur_strips_8
                         : band.radius <= 16 ? blur_strips_16
                                             : blur_strips_32;
    const Index resident = step.tuned_blocks(kernel, {.block = Dim3{band_threads}});
    if (resident == 0) return false;
    // Cut the strips into just enough pieces to fill the GPU, since each piece rereads its margins.
    const Index across = Step::ceil_div(step.from.size.x, band_block_width);
    const Index pieces = std::max<Index>(resident / across, 1);
    const int rows =
        band_tile * int(divide_up(Step::ceil_div(step.from.size.y, band_tile), pieces));
    return step.launch_tiles(kernel, band_threads, {band_block_width, rows}, band, rows);
}

/// Two passes, for bands too wide for a warp's registers.
bool blur_in_passes(const Step& step, const Band& band) {
    const IVec2 size = step.from.size;
    // For a thin picture, the margins would cost more than the picture itself.
    if (size.y < band.radius || size.x < band_block_width) return false;
    const int blocks = 1 + int(Step::ceil_div(2 * band.radius, band_tile));
    LaunchOptions shape{.block = Dim3{wide_threads}, .shared_bytes = Index(blocks) * 32 * 16};
    const Index resident = step.tuned_blocks(blur_wide_down, shape);
    if (resident == 0) return false;
    shape.grid = Dim3{unsigned(resident)};

    const IVec2 tiles{int(Step::ceil_div(size.x, band_tile)),
                      int(Step::ceil_div(size.y, band_tile)) + blocks - 1};
    const auto between = step.workspace.step_scratch.rows<BandTile>(step.workspace.device, tiles);
    const Work work{resident * wide_threads, shape};
    step.queue.launch(blur_wide_across, work, step.from, between, band, blocks);
    step.queue.launch(blur_wide_down, work, between, step.to, band, blocks);
    return true;
}

/// Some GPUs of capability 7.5 have none, and run their instructions slowly. No attribute of the
/// device tells them apart.
bool has_tensor_cores(const Device& device) {
    const DeviceLimits* const gpu = device.limits();
    if (!gpu || gpu->capability != Capability{7, 5})
        return gpu && gpu->capability > Capability{7, 5};
    const std::string name = device.name();
    return name.find("RTX") != std::string::npos || name.starts_with("Tesla T");
}

/// A box is a Gaussian of infinite `sigma`, cut off at `radius`.
bool blur_on_tensor_cores(const Step& step, int radius, double sigma) {
    if (!has_tensor_cores(step.workspace.device)) return false;
    const double sum = sum_of(gaussian_weights(radius, sigma));
    // Scale the weights by a power of two, which is exact, and large enough to keep faint pixels
    // within the range of 16-bit floats.
    const double peak = std::exp2(std::floor(std::log2(16384 / sum)));
    const Band band{radius, float(-0.5 * std::numbers::log2e / (sigma * sigma)), float(peak),
                    float(512 / (sum * peak * sum * peak))};
    return radius <= 32 ? blur_in_strips(step, band) : blur_in_passes(step, band);
}

} // namespace

std::vector<float> gaussian_weights(int radius, double sigma) {
    std::vector<float> weights;
    for (int x = -radius; x <= radius; ++x) {
        // Weights near the smallest float add nothing, and denormals slow a CPU down.
        const double power = -0.5 * (x / sigma) * (x / sigma);
        weights.push_back(power > -60 ? float(std::exp(power)) : 0);
    }
    return weights;
}

void run_box(const Step& step) {
    const int radius = step.integer("radius"), width = step.from.size.x;
    if (radius == 0) return copy_picture(step.queue, step.from, step.to);
    if (blur_on_tensor_cores(step, radius, INFINITY)) return;

    const int length = std::max(32, radius); // Amortises the sum of the first window.
    const float unorm_scale =
        step.from.is_16_bit ? ClampToEdge<Uint16>::unorm_scale : ClampToEdge<Uint8>::unorm_scale;
    for_each_band<Int64x4>(step, [&](int top, Span2<Int64x4> columns) {
        const int rows = columns.size().x;
        step.queue.launch(box_down, {Index(width), Step::ceil_div(rows, length)}, step.from, top,
                          columns, radius, length);
        step.queue.launch(box_across, {Index(rows), Step::ceil_div(width, length)}, columns, top,
                          step.to, radius, length, unorm_scale);
    });
}

void run_gaussian(const Step& step) {
    const double sigma = step.filter.get("sigma");
    // Below this, no neighbour's weight is above 0 in a float.
    if (sigma < 0.05) return copy_picture(step.queue, step.from, step.to);
    if (blur_on_tensor_cores(step, radius_for(sigma), sigma)) return;
    blur_by_elements(
        step, sigma,
        [&](Extent work, Span2<Float4> columns, int top, const float* weights, int radius) {
            step.queue.launch(gaussian_across, work, columns, top, step.to, weights, radius);
        });
}

void run_sharpen(const Step& step) {
    blur_by_elements(
        step, step.filter.get("sigma"),
        [&](Extent work, Span2<Float4> columns, int top, const float* weights, int radius) {
            step.queue.launch(sharpen_across, work, columns, top, step.from, step.to, weights,
                              radius, step.filter.get("amount"));
        });
}

} // namespace baton::filtering
