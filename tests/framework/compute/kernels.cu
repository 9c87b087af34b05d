#include "kernels.cuh"

namespace baton::test {

__global__ void __launch_bounds__(256) reverse_blocks(Span<int> values) {
    extern __shared__ int held[];
    const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
    held[threadIdx.x] = values[i];
    __syncthreads();
    values[i] = held[blockDim.x - 1 - threadIdx.x];
}

} // namespace baton::test
