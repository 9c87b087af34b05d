// How a GPU thread finds its elements. Any grid and block visit each element exactly once:
// grid dimensions that the extent lacks are flattened into its last one, and a grid-stride loop
// covers the elements beyond the grid.
#pragma once

#include <baton/kernel/extent.hpp>

namespace baton {

/// CUDA's built-in sizes and indices as a value, so that tests can simulate any thread on the host.
struct ThreadPlace {
    Dim3 grid, block, block_index, thread_index;
};

#ifdef __CUDACC__
__device__ inline ThreadPlace this_thread() {
    return {{gridDim.x, gridDim.y, gridDim.z},
            {blockDim.x, blockDim.y, blockDim.z},
            {blockIdx.x, blockIdx.y, blockIdx.z},
            {threadIdx.x, threadIdx.y, threadIdx.z}};
}
#endif

namespace detail {

/// One thread's grid-stride loop along one axis. 64-bit, as CUDA's own indices wrap at 2^32.
struct GridStride {
    Index first, stride;
};

BATON_FN constexpr GridStride grid_stride(Index blocks, unsigned threads, Index block,
                                          unsigned thread) {
    return {block * threads + thread, blocks * threads};
}

} // namespace detail

/// Calls `visit` with each `Index`, `Index2` or `Index3` of `extent` that belongs to this thread.
template <class At, class Visit>
BATON_FN void visit_indices(const Extent& extent, const ThreadPlace& place, Visit visit) {
    const Dim3 grid = place.grid, block = place.block;
    const Dim3 b = place.block_index, t = place.thread_index;
    const Index flat_block = Index{b.z} * grid.y + b.y;
    const unsigned flat_thread = t.z * block.y + t.y;
    const int width = int(extent.width), height = int(extent.height), depth = int(extent.depth);
    const detail::GridStride x = detail::grid_stride(grid.x, block.x, b.x, t.x);

    if constexpr (detail::same<At, Index>) {
        const detail::GridStride all =
            detail::grid_stride(grid.count(), block.x * block.y * block.z,
                                flat_block * grid.x + b.x, flat_thread * block.x + t.x);
        for (Index i = all.first; i < extent.width; i += all.stride) visit(i);
    } else if constexpr (detail::same<At, Index2>) {
        const detail::GridStride y =
            detail::grid_stride(Index{grid.y} * grid.z, block.y * block.z, flat_block, flat_thread);
        for (Index j = y.first; j < extent.height; j += y.stride)
            for (Index i = x.first; i < extent.width; i += x.stride)
                visit(Index2{int(i), int(j), width, height});
    } else {
        static_assert(detail::same<At, Index3>,
                      "a kernel's first parameter is an Index, Index2 or Index3");
        const detail::GridStride y = detail::grid_stride(grid.y, block.y, b.y, t.y);
        const detail::GridStride z = detail::grid_stride(grid.z, block.z, b.z, t.z);
        for (Index k = z.first; k < extent.depth; k += z.stride)
            for (Index j = y.first; j < extent.height; j += y.stride)
                for (Index i = x.first; i < extent.width; i += x.stride)
                    visit(Index3{int(i), int(j), int(k), width, height, depth});
    }
}

} // namespace baton
