#include <kernels/filters/blur.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>
#include <kernels/filters/banded.cuh>

#include <cmath>
#include <numbers>
#include <numeric>

namespace baton::filtering {

namespace {

int reach_of(double sigma) {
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
        blur(top, step.workspace.within_step.rows<Sum>(step.workspace.device, {height, size.x},
                                                       Index(height | 1)));
    }
}

/// The first pass of a Gaussian, and then `across(work, columns, top, weights, radius)`.
template <class Across> void blur_by_elements(const Step& step, double sigma, Across across) {
    const int radius = reach_of(sigma), width = step.from.size.x;
    const float* weights = step.weights([&] {
        const std::vector<float> bell = bell_curve(radius, sigma);
        const double sum = sum_of(bell);
        std::vector<float> padded(bell.size() + 2 * run);
        for (Index i = 0; i < bell.size(); ++i) padded[run + i] = float(bell[i] / sum);
        return padded;
    });
    for_each_band<Float4>(step, [&](int top, Span2<Float4> columns) {
        const int rows = columns.size().x;
        step.queue.launch(gaussian_down, {Index(width), Step::steps(rows, run)}, step.from, top,
                          columns, weights, radius);
        across(Extent{Index(rows), Step::steps(width, run)}, columns, top, weights, radius);
    });
}

/// One pass, in which each warp walks down a strip.
bool blur_in_strips(const Step& step, const Band& band) {
    const auto& kernel = band.radius <= 8    ? blur_strips_8
                         : band.radius <= 16 ? blur_strips_16
                                             : blur_strips_32;
    const Index resident = step.tuned_blocks(kernel, {.block = Dim3{band_threads}});
    if (resident == 0) return false;
    // Strips are cut only as short as fills the GPU once, since each piece reads its margins anew.
    const Index across = Step::steps(step.from.size.x, band_block_width);
    const Index pieces = std::max<Index>(resident / across, 1);
    const int rows = band_tile * int(divide_up(Step::steps(step.from.size.y, band_tile), pieces));
    return step.launch_tiles(kernel, band_threads, {band_block_width, rows}, band, rows);
}

/// Two passes, for bands too wide for a warp's registers.
bool blur_in_passes(const Step& step, const Band& band) {
    const IVec2 size = step.from.size;
    // The margins of a thin picture would outweigh it.
    if (size.y < band.radius || size.x < band_block_width) return false;
    const int blocks = 1 + int(Step::steps(2 * band.radius, band_tile));
    LaunchOptions shape{.block = Dim3{wide_threads}, .shared_bytes = Index(blocks) * 32 * 16};
    const Index resident = step.tuned_blocks(blur_wide_down, shape);
    if (resident == 0) return false;
    shape.grid = Dim3{unsigned(resident)};

    const IVec2 tiles{int(Step::steps(size.x, band_tile)),
                      int(Step::steps(size.y, band_tile)) + blocks - 1};
    const auto between = step.workspace.within_step.rows<BandTile>(step.workspace.device, tiles);
    const Work work{resident * wide_threads, shape};
    step.queue.launch(blur_wide_across, work, step.from, between, band, blocks);
    step.queue.launch(blur_wide_down, work, between, step.to, band, blocks);
    return true;
}

/// A box is a Gaussian of infinite `sigma`, cut off at `radius`.
bool blur_on_tensor_cores(const Step& step, int radius, double sigma) {
    const double sum = sum_of(bell_curve(radius, sigma));
    // A power of two, which is exact, and large enough to keep faint pixels in 16-bit floats'
    // range.
    const double peak = std::exp2(std::floor(std::log2(16384 / sum)));
    const Band band{radius, float(-0.5 * std::numbers::log2e / (sigma * sigma)), float(peak),
                    float(512 / (sum * peak * sum * peak))};
    return radius <= 32 ? blur_in_strips(step, band) : blur_in_passes(step, band);
}

} // namespace

std::vector<float> bell_curve(int reach, double sigma) {
    std::vector<float> weights;
    for (int x = -reach; x <= reach; ++x) {
        // Weights near the smallest float count for nothing, and slow a CPU down.
        const double power = -0.5 * (x / sigma) * (x / sigma);
        weights.push_back(power > -60 ? float(std::exp(power)) : 0);
    }
    return weights;
}

void run_box(const Step& step) {
    const int radius = step.whole("radius"), width = step.from.size.x;
    if (radius == 0) return copy_picture(step.queue, step.from, step.to);
    if (blur_on_tensor_cores(step, radius, INFINITY)) return;

    const int length = std::max(32, radius); // Long enough to pay for the first window.
    const float level = step.from.deep ? Endless<Uint16>::step : Endless<Uint8>::step;
    for_each_band<Whole4>(step, [&](int top, Span2<Whole4> columns) {
        const int rows = columns.size().x;
        step.queue.launch(box_down, {Index(width), Step::steps(rows, length)}, step.from, top,
                          columns, radius, length);
        step.queue.launch(box_across, {Index(rows), Step::steps(width, length)}, columns, top,
                          step.to, radius, length, level);
    });
}

void run_gaussian(const Step& step) {
    const double sigma = step.filter.get("sigma");
    // Below this, no neighbour's weight is above 0 in a float.
    if (sigma < 0.05) return copy_picture(step.queue, step.from, step.to);
    if (blur_on_tensor_cores(step, reach_of(sigma), sigma)) return;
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
