#include "products.cuh"

namespace products {

__global__ void by_warp(Rows a, Rows b, Span<float> results) {
    float sum = 0;
    for (IVec2 at{int(threadIdx.x), int(blockIdx.x)}; at.x < a.size().x; at.x += warpSize)
        sum += a[at] * b[at];
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);
    if (threadIdx.x == 0) results[blockIdx.x] = sum;
}

} // namespace products
