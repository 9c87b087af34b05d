#include <kernels/filters/stencil.cuh>

#include <baton/algorithms/detail/filters/steps.hpp>

#include <cmath>

namespace baton::filtering {

namespace {

/// The sum of the weights, or 1 if they cancel to within rounding, as 0.1 + 0.2 - 0.3 does.
double divisor_of(const FilterMatrix& matrix) {
    double sum = 0, size = 0;
    for (const double weight : matrix.weights) sum += weight, size += std::abs(weight);
    return std::abs(sum) > 1e-9 * size ? sum : 1;
}

} // namespace

void copy_picture(Queue& queue, const ImageView& from, const ImageView& to) {
    queue.launch(copy_pixels, from.size, from, to);
}

void run_sobel(const Step& step) {
    if (!step.launch_tiles(sobel_quads, sobel_threads, {4 * sobel_threads, sobel_rows}))
        step.queue.launch(sobel, step.runs_down(run_length), step.from, step.to);
}

void run_convolve(const Step& step) {
    const FilterMatrix& matrix = step.filter.matrix();
    const float* weights = step.weights([&] {
        const double gain =
            step.filter.get("scale") / (step.integer("normalize") == 1 ? divisor_of(matrix) : 1);
        std::vector<float> columns(run_length);
        for (int x = 0; x < matrix.width; ++x) {
            for (int y = 0; y < matrix.height; ++y)
                columns.push_back(float(gain * matrix.weights[y * matrix.width + x]));
            columns.resize(columns.size() + run_length);
        }
        return columns;
    });
    const auto reads = Index(matrix.width) * Index(matrix.height + run_length);
    step.launch_bands(convolve, step.runs_down(run_length), reads, weights,
                      IVec2{matrix.width, matrix.height}, step.filter.get("offset") / 255);
}

} // namespace baton::filtering
