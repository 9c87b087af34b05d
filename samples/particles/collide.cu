// Contacts in two passes, so that a warp's lanes do the same thing at the same time.
//
// The first sifts the neighbours by their sketches: four to a load, and three instructions each. It
// leaves a bit for each that may touch. The second takes those bits one by one, across all rows.
#include "collide.cuh"

namespace particles {
namespace {

/// Up to 32 spheres from `first` on.
struct alignas(8) Suspects {
    Uint32 first, bits;
};

/// Shifts in a 1 if the sketches are within a cell's width. One subtraction serves all three axes.
__device__ inline Uint32 sift(Uint32 bits, Uint32 own, Uint32 other) {
    // Rounding adds up to a step along each axis, and borrows another along y and z: 3 in all.
    constexpr int reach = Grid::steps_per_cell + 3;
    const int apart = int(other - own);
    int excess = -reach * reach - 2;
#if __CUDA_ARCH__ >= 610
    excess = __dp4a(apart, apart, excess);
#else
    for (int shift = 0; shift < 24; shift += 8)
        excess += baton::Int8(apart >> shift) * baton::Int8(apart >> shift);
#endif
    return __funnelshift_l(Uint32(excess), bits, 1);
}

__device__ inline Uint32 sift(Uint32 bits, Uint32 own, uint4 others) {
    return sift(sift(sift(sift(bits, own, others.w), own, others.z), own, others.y), own, others.x);
}

__device__ inline Uint32 lowest_bits(int count) {
    return __funnelshift_lc(~0u, 0, Uint32(count));
}

__device__ inline Vec4 load(const Vec4* from) {
    const float4 value = __ldg(reinterpret_cast<const float4*>(from));
    return {value.x, value.y, value.z, value.w};
}

/// The sum of sphere i's contacts in `rows` rows from `first_row` on. `stack` has room for as many
/// entries, `tuned_width` apart.
template <int rows>
__device__ inline Vec3 sum_contacts(const Rules& rules, const Grid& grid, const Sorted& all,
                                    Uint32 i, Vec3 centre, Vec4 velocity, int first_row,
                                    Suspects* stack) {
    const IVec3 at = grid.steps(centre);
    const Uint32 own = Grid::sketch(at);
    Vec3 sum{};
    // A round takes 32 spheres of each row, so only a crush needs a second.
    for (int done = 0, longest = 1; done < longest; done += 32) {
        Suspects* top = stack;
#pragma unroll
        for (int row = 0; row < rows; ++row) {
            const Uint32* start = all.starts + grid.row_start(at, first_row + row);
            const Uint32 begin = __ldg(start), end = __ldg(start + 3), aligned = begin & ~3u;
            longest = ::max(longest, int(end - aligned));
            const Uint32 first = ::min(aligned + done, end & ~3u);
            const int size = ::min(::max(int(end - aligned) - done, 0), 32);

            const uint4* fours = reinterpret_cast<const uint4*>(all.sketches + first);
            const uint4 low = __ldg(fours), high = __ldg(fours + 1);
            Uint32 bits = 0;
#pragma unroll 1
            for (int four = (size - 1) >> 2; four > 1; --four)
                bits = sift(bits, own, __ldg(fours + four));
            bits = sift(sift(bits, own, high), own, low) & lowest_bits(size);
            if (done == 0) bits &= ~0u << (begin & 3);
            if (first_row + row == Grid::own_row && i - first < 32) bits &= ~(1u << (i - first));
            if (bits) {
                *top = {first, bits};
                top += tuned_width;
            }
        }

        for (Suspects next{}; next.bits || top != stack; next.bits &= next.bits - 1) {
            if (!next.bits) next = *(top -= tuned_width);
            const Uint32 j = next.first + __ffs(int(next.bits)) - 1;
            const Vec3 offset = load(all.positions + j).xyz() - centre;
            const Vec4 other_velocity = load(all.velocities + j);
            const float reach = 2 * rules.radius;
            if (dot(offset, offset) < reach * reach)
                sum += contact(rules, offset, velocity, other_velocity);
        }
    }
    return sum;
}

template <int parts>
__device__ inline void collide_block(Uint32 count, const Rules& rules, const Grid& grid,
                                     const Sorted& all, const Moved& moved, Uint32* blown_up) {
    constexpr int rows = Grid::rows / parts;
    __shared__ Suspects stacks[Grid::rows][tuned_width];
    const int part = parts > 1 ? int(threadIdx.y) : 0;
    const Uint32 i = blockIdx.x * tuned_width + threadIdx.x;

    Vec4 position{}, velocity{};
    Vec3 sum{};
    if (i < count) {
        position = load(all.positions + i);
        velocity = load(all.velocities + i);
        sum = sum_contacts<rows>(rules, grid, all, i, position.xyz(), velocity, part * rows,
                                 &stacks[part * rows][threadIdx.x]);
    }
    if constexpr (parts > 1) {
        __shared__ Vec3 sums[parts][tuned_width];
        sums[part][threadIdx.x] = sum;
        __syncthreads();
        if (part > 0) return;
        for (int other = 1; other < parts; ++other) sum += sums[other][threadIdx.x];
    }
    if (i < count) move_on(rules, grid, moved, blown_up, i, position, velocity, sum);
}

} // namespace

extern "C" __global__ void __launch_bounds__(tuned_width)
    collide_tuned(Uint32 count, Rules rules, Grid grid, Sorted all, Moved moved, Uint32* blown_up) {
    collide_block<1>(count, rules, grid, all, moved, blown_up);
}

extern "C" __global__ void __launch_bounds__(3 * tuned_width)
    collide_in_threes(Uint32 count, Rules rules, Grid grid, Sorted all, Moved moved,
                      Uint32* blown_up) {
    collide_block<3>(count, rules, grid, all, moved, blown_up);
}

} // namespace particles
