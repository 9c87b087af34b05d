#include "tone.cuh"

namespace baton::filtering {

BATON_CUDA_KERNEL(count_levels_in_blocks, Raster from, Span<Counts> counts) {
    __shared__ Uint32 own[4][256];
    for (int i = threadIdx.x; i < 4 * 256; i += blockDim.x) own[i / 256][i % 256] = 0;
    __syncthreads();
    for (int y = blockIdx.x; y < from.size.y; y += gridDim.x)
        for (int x = threadIdx.x; x < from.size.x; x += blockDim.x) {
            const IVec4 level = coarse_levels(from, {x, y});
            atomicAdd(&own[3][level.w], 1);
            if (level.w > 0 || (from.deep && load(from, {x, y})[3] > 0))
                for (int c = 0; c < 3; ++c) atomicAdd(&own[c][level[c]], 1);
        }
    __syncthreads();
    for (int i = threadIdx.x; i < 4 * 256; i += blockDim.x)
        if (const Uint32 count = own[i % 4][i / 4]) atomicAdd(&counts[i / 4].x + i % 4, count);
}

} // namespace baton::filtering
