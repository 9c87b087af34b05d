#pragma once

#include <baton/cuda/compiler.hpp>

#include <support/backends.hpp>
#include <support/errors.hpp>

namespace baton::test {

/// For tests that compile source and run it on the GPU.
class WithCompiledCode : public testing::Test {
protected:
    void SetUp() override {
        if (const auto opened = open_or_skip(Backend::cuda)) queue_.emplace(*opened);
    }

    Queue& queue() { return *queue_; }
    const Device& device() const { return queue_->device(); }
    const cuda::Context& context() const { return device().cuda(); }
    const cuda::Stream& stream() const { return queue_->cuda(); }

    cuda::Module load(std::string_view text, const cuda::CompileOptions& options = {}) const {
        return cuda::Compiler{}.load(context(), {"test.cu", text}, options);
    }

    template <class T> Buffer<T> zeros(const Extent& extent) {
        Buffer<T> buffer{device(), extent};
        queue().zero(buffer);
        return buffer;
    }

private:
    std::optional<Queue> queue_;
};

inline constexpr std::string_view tensor_source = R"(
#include <cuda_fp16.h>
#include <mma.h>
using namespace nvcuda;

__global__ void multiply(const float* a, const float* b, float* product) {
    __shared__ __align__(32) half a16[256], b16[256];
    for (int i = threadIdx.x; i < 256; i += 32) a16[i] = a[i], b16[i] = b[i];
    __syncthreads();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    wmma::fill_fragment(sum, 0.0f);
    wmma::load_matrix_sync(left, a16, 16);
    wmma::load_matrix_sync(right, b16, 16);
    wmma::mma_sync(sum, left, right, sum);
    wmma::store_matrix_sync(product, sum, 16, wmma::mem_row_major);
})";

inline constexpr std::string_view element_source = R"(
#include <baton/kernel.hpp>
namespace art {
using namespace baton;
BATON_KERNEL(scale, Index i, Span<const float> from, Span<float> to, float factor, int offset) {
    to[i] = from[i] * factor + offset;
}
BATON_KERNEL(padded, Index2 at, char c, Span2<Vec4> out, short s, Vec4 v, bool b, double d) {
    out[at] = v + Vec4{float(c + at.x), float(s + at.y), float(b), float(d)};
}
BATON_KERNEL(label, Index3 at, Span3<IVec3> places) { places[at] = at; }
BATON_KERNEL(invert, Index2 at, Surface<const float> from, Surface<float> to) {
    to.write(at, 1 - from.read(at));
}
BATON_KERNEL(idle, Index) {}
})";

inline constexpr std::string_view together_source = R"(
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// The second half reads what other blocks wrote in the first.
__global__ void mirror(int* first, int* second, int count) {
    const cg::grid_group grid = cg::this_grid();
    for (int i = grid.thread_rank(); i < count; i += grid.size()) first[i] = i;
    grid.sync();
    for (int i = grid.thread_rank(); i < count; i += grid.size()) second[i] = first[count - 1 - i];
}

#if __CUDA_ARCH__ >= 900
__device__ void read_neighbour(int* seen, int count) {
    __shared__ int own;
    cg::cluster_group cluster = cg::this_cluster();
    own = blockIdx.x;
    cluster.sync();
    const int* next = cluster.map_shared_rank(&own, (cluster.block_rank() + 1) % cluster.num_blocks());
    if (blockIdx.x < count) seen[blockIdx.x] = *next;
    cluster.sync();
}
__global__ void ring(int* seen, int count) { read_neighbour(seen, count); }
__global__ void __cluster_dims__(2) pairs(int* seen, int count) { read_neighbour(seen, count); }
#endif
)";

} // namespace baton::test
