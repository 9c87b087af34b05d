#include "3_tiles.cuh"

namespace lessons {

// A block loads one tile of bodies into shared memory, a body for each thread. Then every thread
// reads the whole tile from there, so the block reads each body from global memory only once.
extern "C" __global__ void pull_tiled(Span<const Vec4> bodies, Span<Vec3> velocities, float dt) {
    extern __shared__ Vec4 tile[];
    const Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x;
    // A thread past the end may not return: it still has to load, and to reach the barriers.
    const auto body = [&](Index k) { return k < bodies.size() ? bodies[k] : Vec4{}; };
    const Vec4 own = body(i);
    Vec3 sum{};
    for (Index first = 0; first < bodies.size(); first += blockDim.x) {
        tile[threadIdx.x] = body(first + threadIdx.x);
        __syncthreads(); // The tile is full.
#pragma unroll 16
        for (unsigned k = 0; k < blockDim.x; ++k) sum += attraction(own, tile[k]);
        __syncthreads(); // All are done with it.
    }
    if (i < bodies.size()) velocities[i] += sum * dt;
}

} // namespace lessons
