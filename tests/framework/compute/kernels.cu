#include "kernels.cuh"

namespace baton::test {

__global__ void __launch_bounds__(256) reverse_blocks(Span<int> values) {
    extern __shared__ int held[];
    const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
    held[threadIdx.x] = values[i];
    __syncthreads();
    values[i] = held[blockDim.x - 1 - threadIdx.x];
}

__global__ void divide_by_thread(Span<float> values, float divisor) {
    if (threadIdx.x < values.size()) values[threadIdx.x] /= divisor;
}

__global__ void divide_by_thread_f64(Span<double> values, double divisor) {
    if (threadIdx.x < values.size()) values[threadIdx.x] /= divisor;
}

} // namespace baton::test
