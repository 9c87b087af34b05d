// Private to the filters: one step of a chain, and the memory that steps share.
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

/// The weights of one filter on the device. Sending them waits for the queue, so it is done only
/// when the filter has changed.
class Table {
public:
    const float* get(Queue& queue, const Filter& filter, bool deep,
                     const std::function<std::vector<float>()>& make);

private:
    std::optional<std::pair<Filter, bool>> made_for_;
    std::optional<Buffer<float>> values_;
};

struct Workspace {
    Device device;
    FilterChainOptions options;
    Scratch pictures[2]; ///< Between steps.
    Scratch within_step;
    std::vector<Table> tables; ///< One for each place in the chain.
    std::optional<Image<Rgba8>> texture;
    std::optional<Image<Rgba16>> deep_texture;
};

struct Step {
    Queue& queue;
    Workspace& workspace;
    const Filter& filter;
    Table& table;
    Raster from; ///< In linear memory, apart from `to`.
    Raster to;

    int whole(std::string_view parameter) const { return int(filter.get(parameter)); }
    bool on_gpu() const { return workspace.device.backend() == Backend::cuda; }
    Extent extent() const { return from.size; }
    /// An element for each `length` pixels of a column.
    Extent runs_down(int length) const { return {Index(from.size.x), steps(from.size.y, length)}; }
    const float* weights(const std::function<std::vector<float>()>& make) const {
        return table.get(queue, filter, from.deep, make);
    }

    /// How many blocks of a tuned kernel run at once; 0 if its twin must do the step. The tuned
    /// kernels take 8-bit pictures.
    template <class Signature>
    Index tuned_blocks(const CudaKernel<Signature>& kernel, const LaunchOptions& options) const {
        if (workspace.options.element_kernels || from.deep || to.deep) return 0;
        return workspace.device.resident_blocks(kernel, options);
    }

    /// Launches a tuned kernel with a block for each tile, row by row in one dimension, and
    /// `from` and `to` as its first arguments. False if its twin must do the step.
    template <class Signature, class... Rest>
    bool launch_tiles(const CudaKernel<Signature>& kernel, int threads, IVec2 tile,
                      const Rest&... rest) const {
        const Index tiles = steps(from.size.x, tile.x) * steps(from.size.y, tile.y);
        const LaunchOptions shape{.block = Dim3{unsigned(threads)}, .grid = Dim3{unsigned(tiles)}};
        if (tuned_blocks(kernel, {.block = shape.block}) == 0) return false;
        queue.launch(kernel, {tiles * Index(threads), shape}, from, to, rest...);
        return true;
    }

    static Index steps(int count, int step) { return divide_up(Index(count), Index(step)); }
};

/// exp(-x^2 / (2 sigma^2)) for each x from -reach to reach.
std::vector<float> bell_curve(int reach, double sigma);

void copy_picture(Queue& queue, const Raster& from, const Raster& to);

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
void check_picture(const Queue& queue, const Raster& raster, const Device* owner,
                   std::string_view label);

} // namespace baton::filtering
