#include "tone.cuh"

namespace baton::filtering {

BATON_CUDA_KERNEL(count_levels_in_blocks, ImageView from, Span<Counts> counts) {
    // Clear the block's histogram, which is in shared memory.
    __shared__ Uint32 local[4][256];
    for (int i = threadIdx.x; i < 4 * 256; i += blockDim.x) local[i / 256][i % 256] = 0;
    __syncthreads();

    // Count this block's rows. The colour of a fully transparent pixel is left out.
    for (int y = blockIdx.x; y < from.size.y; y += gridDim.x)
        for (int x = threadIdx.x; x < from.size.x; x += blockDim.x) {
            const IVec4 level = high_bytes(from, {x, y});
            atomicAdd(&local[3][level.w], 1);
            if (level.w > 0 || (from.is_16_bit && load(from, {x, y})[3] > 0))
                for (int c = 0; c < 3; ++c) atomicAdd(&local[c][level[c]], 1);
        }
    __syncthreads();

    // Add the block's counts to the global histogram.
    for (int i = threadIdx.x; i < 4 * 256; i += blockDim.x)
        if (const Uint32 count = local[i % 4][i / 4]) atomicAdd(&counts[i / 4].x + i % 4, count);
}

} // namespace baton::filtering
