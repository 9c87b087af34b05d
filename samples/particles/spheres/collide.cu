// Contacts in two passes, so that a warp's lanes do the same thing at the same time.
//
// The broad phase tests the neighbours' packed positions: four to a load, and three instructions
// each. It sets a bit for each candidate, a sphere that may touch. The narrow phase then computes
// the contact for each set bit, in one loop over all rows.
#include "collide.cuh"

namespace particles {
namespace {

/// A bit mask of the candidates among the 32 spheres from `first` on.
struct alignas(8) Candidates {
    Uint32 first, bits;
};

/// Shifts a bit into `bits`: 1 if the two packed positions are within a cell's width. One
/// subtraction serves all three axes.
__device__ inline Uint32 test_nearby(Uint32 bits, Uint32 own, Uint32 other) {
    // Quantising adds an error of up to 1 on each axis, and the subtraction's borrows add another
    // on y and z. A margin of 3 covers that distance.
    constexpr int reach = Grid::steps_per_cell + 3;
    const int difference = int(other - own);
    int excess = -reach * reach - 2;
#if __CUDA_ARCH__ >= 610
    excess = __dp4a(difference, difference, excess);
#else
    for (int shift = 0; shift < 24; shift += 8)
        excess += baton::Int8(difference >> shift) * baton::Int8(difference >> shift);
#endif
    return __funnelshift_l(Uint32(excess), bits, 1);
}

__device__ inline Uint32 test_nearby(Uint32 bits, Uint32 own, uint4 others) {
    return test_nearby(
        test_nearby(test_nearby(test_nearby(bits, own, others.w), own, others.z), own, others.y),
        own, others.x);
}

__device__ inline Uint32 lowest_bits(int count) {
    return __funnelshift_lc(~0u, 0, Uint32(count));
}

__device__ inline Vec4 load(const Vec4* from) {
    const float4 value = __ldg(reinterpret_cast<const float4*>(from));
    return {value.x, value.y, value.z, value.w};
}

/// The sum of sphere i's contacts in `rows` rows from `first_row` on. `stack` holds one entry for
/// each row, with a stride of `tuned_width`.
template <int rows>
__device__ inline Vec3 sum_contacts(const StepParams& params, const Grid& grid, const Sorted& all,
                                    Uint32 i, Vec3 centre, Vec4 velocity, int first_row,
                                    Candidates* stack) {
    const IVec3 at = grid.quantise(centre);
    const Uint32 own = Grid::pack(at);
    Vec3 sum{};
    // An iteration takes 32 spheres of each row, so only very crowded cells need a second.
    for (int done = 0, longest = 1; done < longest; done += 32) {
        // Broad phase: push each row's candidates on the stack.
        Candidates* top = stack;
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            // Find the row's range of spheres, and align its start for 16-byte loads.
            const Uint32* start = all.starts + grid.row_start(at, first_row + row);
            const Uint32 begin = __ldg(start), end = __ldg(start + 3), aligned = begin & ~3u;
            longest = ::max(longest, int(end - aligned));
            const Uint32 first = ::min(aligned + done, end & ~3u);
            const int size = ::min(::max(int(end - aligned) - done, 0), 32);

            // Test them four at a time, last first.
            const uint4* quads = reinterpret_cast<const uint4*>(all.packed + first);
            const uint4 low = __ldg(quads), high = __ldg(quads + 1);
            Uint32 bits = 0;
#pragma unroll 1
            for (int quad = (size - 1) >> 2; quad > 1; --quad)
                bits = test_nearby(bits, own, __ldg(quads + quad));
            bits = test_nearby(test_nearby(bits, own, high), own, low) & lowest_bits(size);

            // Drop those before the row's start, and sphere i itself.
            if (done == 0) bits &= ~0u << (begin & 3);
            if (first_row + row == Grid::own_row && i - first < 32) bits &= ~(1u << (i - first));
            if (bits) {
                *top = {first, bits};
                top += tuned_width;
            }
        }

        // Narrow phase: pop the candidates, and add the contacts of those that touch.
        for (Candidates next{}; next.bits || top != stack; next.bits &= next.bits - 1) {
            if (!next.bits) next = *(top -= tuned_width);
            const Uint32 j = next.first + __ffs(int(next.bits)) - 1;
            const Vec3 offset = load(all.positions + j).xyz() - centre;
            const Vec4 other_velocity = load(all.velocities + j);
            const float reach = 2 * params.radius;
            if (dot(offset, offset) < reach * reach)
                sum += contact(params, offset, velocity, other_velocity);
        }
    }
    return sum;
}

template <int parts>
__device__ inline void collide_block(Uint32 count, const StepParams& params, const Grid& grid,
                                     const Sorted& all, const Moved& moved, Uint32* blown_up) {
    constexpr int rows = Grid::rows / parts;
    __shared__ Candidates stacks[Grid::rows][tuned_width];
    const int part = parts > 1 ? int(threadIdx.y) : 0;
    const Uint32 i = blockIdx.x * tuned_width + threadIdx.x;

    // Sum the contacts in this thread's rows.
    Vec4 position{}, velocity{};
    Vec3 sum{};
    if (i < count) {
        position = load(all.positions + i);
        velocity = load(all.velocities + i);
        sum = sum_contacts<rows>(params, grid, all, i, position.xyz(), velocity, part * rows,
                                 &stacks[part * rows][threadIdx.x]);
    }

    // If several threads share a sphere, the first adds up their sums.
    if constexpr (parts > 1) {
        __shared__ Vec3 sums[parts][tuned_width];
        sums[part][threadIdx.x] = sum;
        __syncthreads();
        if (part > 0) return;
        for (int other = 1; other < parts; ++other) sum += sums[other][threadIdx.x];
    }

    // Move the sphere, and count it in its new cell.
    if (i < count) integrate(params, grid, moved, blown_up, i, position, velocity, sum);
}

} // namespace

extern "C" __global__ void __launch_bounds__(tuned_width)
    collide_tuned(Uint32 count, StepParams params, Grid grid, Sorted all, Moved moved,
                  Uint32* blown_up) {
    collide_block<1>(count, params, grid, all, moved, blown_up);
}

extern "C" __global__ void __launch_bounds__(3 * tuned_width)
    collide_in_threes(Uint32 count, StepParams params, Grid grid, Sorted all, Moved moved,
                      Uint32* blown_up) {
    collide_block<3>(count, params, grid, all, moved, blown_up);
}

} // namespace particles
