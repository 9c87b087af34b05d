// One step of a filter chain, and the memory that steps share.
#pragma once

#include <baton/algorithms/filters/chain.hpp>
#include <baton/compute/image.hpp>

#include <optional>

namespace baton::filtering {

/// Device memory that grows as needed and is never cleared.
class Scratch {
public:
    template <class T> Span2<T> rows(const Device& device, IVec2 size, Index pitch) {
        return {static_cast<T*>(reserve(device, pitch * Index(size.y) * sizeof(T))), size, pitch};
    }
    template <class T> Span2<T> rows(const Device& device, IVec2 size) {
        return rows<T>(device, size, Index(size.x));
    }

private:
    void* reserve(const Device& device, Index bytes);

    std::optional<Buffer<std::byte>> bytes_;
};

/// The weights of one filter on the device. An upload waits for the queue, so it is done only when
/// the filter or the bit depth has changed.
class WeightCache {
public:
    const float* get(Queue& queue, const Filter& filter, bool is_16_bit,
                     const std::function<std::vector<float>()>& make);

private:
    std::optional<std::pair<Filter, bool>> made_for_;
    std::optional<Buffer<float>> values_;
};

struct Workspace {
    Device device;
    FilterChainOptions options;
    Scratch ping_pong[2];            ///< The pictures between steps.
    Scratch step_scratch;            ///< For use within one step.
    std::vector<WeightCache> tables; ///< One for each filter in the chain.
    std::optional<Image<Rgba8>> texture8;
    std::optional<Image<Rgba16>> texture16;
};

struct Step {
    Queue& queue;
    Workspace& workspace;
    const Filter& filter;
    WeightCache& table;
    ImageView from; ///< In linear memory, and not overlapping `to`.
    ImageView to;

    int integer(std::string_view parameter) const { return int(filter.get(parameter)); }
    bool on_gpu() const { return workspace.device.backend() == Backend::cuda; }
    Extent extent() const { return from.size; }
    /// An element for each `length` pixels of a column.
    Extent runs_down(int length) const {
        return {Index(from.size.x), ceil_div(from.size.y, length)};
    }
    Index count_tiles(IVec2 tile) const {
        return ceil_div(from.size.x, tile.x) * ceil_div(from.size.y, tile.y);
    }
    const float* weights(const std::function<std::vector<float>()>& make) const {
        return table.get(queue, filter, from.is_16_bit, make);
    }

    /// How many blocks of a tuned kernel run at once; 0 if the element kernel must be used instead.
    /// The tuned kernels take only 8-bit pictures.
    template <class Signature>
    Index tuned_blocks(const CudaKernel<Signature>& kernel, const LaunchOptions& options) const {
        if (workspace.options.element_kernels || from.is_16_bit || to.is_16_bit) return 0;
        return workspace.device.resident_blocks(kernel, options);
    }

    /// Launches a tuned kernel with a block for each tile, row by row in one dimension, and `from`
    /// and `to` as its first arguments. False if the element kernel must be used instead.
    template <class Signature, class... Rest>
    bool launch_tiles(const CudaKernel<Signature>& kernel, int threads, IVec2 tile,
                      const Rest&... rest) const {
        const Index tiles = count_tiles(tile);
        const LaunchOptions shape{.block = Dim3{unsigned(threads)}, .grid = Dim3{unsigned(tiles)}};
        if (tuned_blocks(kernel, {.block = shape.block}) == 0) return false;
        queue.launch(kernel, {tiles * Index(threads), shape}, from, to, rest...);
        return true;
    }

    /// Launches an element kernel in bands, with the band's first row, `from` and `to` as its first
    /// arguments. Each band is short enough for the watchdog of a slow GPU that drives a display.
    template <class Kernel, class... Rest>
    void launch_bands(const Kernel& kernel, const Extent& elements, Index reads_each,
                      const Rest&... rest) const {
        constexpr Index most_reads = Index{1} << 32;
        const Index width = elements.width, height = elements.height;
        const Index rows = max(most_reads / (reads_each * width), Index{1});
        for (Index top = 0; top < height; top += rows)
            queue.launch(kernel, {width, min(rows, height - top)}, int(top), from, to, rest...);
    }

    static Index ceil_div(int count, int divisor) {
        return divide_up(Index(count), Index(divisor));
    }
};

/// exp(-x^2 / (2 sigma^2)) for each x from -radius to radius.
std::vector<float> gaussian_weights(int radius, double sigma);

void copy_picture(Queue& queue, const ImageView& from, const ImageView& to);

void run_box(const Step& step);
void run_gaussian(const Step& step);
void run_median(const Step& step);
void run_bilateral(const Step& step);
void run_sobel(const Step& step);
void run_sharpen(const Step& step);
void run_denoise(const Step& step);
void run_convolve(const Step& step);
void run_equalize(const Step& step);
void run_transform(const Step& step);

/// Throws `wrong_device`, or `bad_argument` for a picture too large for the kernels' integers.
void check_picture(const Queue& queue, const ImageView& view, const Device* owner,
                   std::string_view label);

} // namespace baton::filtering
