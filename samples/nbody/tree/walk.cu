// A warp walks the tree for one group, and tests 32 cells at a time. Cells that pass go onto two
// lists in shared memory, so that every lane has work when a list is summed: for the series each
// lane takes its own cell, and for point masses its own few bodies.
#include "walk.cuh"

namespace nbody {
namespace {

constexpr Uint32 whole_warp = ~0u;
constexpr int stack_capacity = 256, far_capacity = 256, near_capacity = 512;
/// Marks an entry of the near list as a cell's index, and not a body's.
constexpr Uint32 cell_bit = 1u << 31;

struct WarpMemory {
    Vec4 sources[32];
    Vec4 own[group_size], fields[group_size];
    Uint32 stack[stack_capacity], far[far_capacity], near[near_capacity];
};

__device__ int lane_index() {
    return threadIdx.x % 32;
}

template <class Combine> __device__ float across_warp(float value, Combine combine) {
#pragma unroll
    for (int step = 16; step > 0; step /= 2)
        value = combine(value, __shfl_xor_sync(whole_warp, value, step));
    return value;
}

/// Adds up `count` values across the warp, and gives lane i the i-th sum. Each step halves the
/// values that a lane is left with.
template <int count> __device__ float transposed_sum(const float* values) {
    if constexpr (count == 1) {
        return values[0];
    } else {
        constexpr int half = count / 2;
        const bool is_upper = (lane_index() & half) != 0;
        float kept[half];
#pragma unroll
        for (int i = 0; i < half; ++i)
            kept[i] = (is_upper ? values[half + i] : values[i]) +
                      __shfl_xor_sync(whole_warp, is_upper ? values[i] : values[half + i], half);
        return transposed_sum<half>(kept);
    }
}

/// Appends the values of the lanes that want to.
__device__ void append(Uint32* list, int& size, bool wanted, Uint32 value) {
    const Uint32 lanes = __ballot_sync(whole_warp, wanted);
    if (wanted) list[size + __popc(lanes & ((1u << lane_index()) - 1))] = value;
    size += __popc(lanes);
}

__device__ Vec4 load(const Vec4* from) {
    return baton::bits_as<Vec4>(__ldg(reinterpret_cast<const float4*>(from)));
}

class GroupWalk {
public:
    __device__ GroupWalk(const Walk& walk, WarpMemory& memory, Uint32 first, Uint32 count)
        : walk_(walk), memory_(memory), group_{first, count} {
        const auto least = [](float a, float b) { return fminf(a, b); };
        const auto most = [](float a, float b) { return fmaxf(a, b); };
        // Spare places repeat the last body.
        const Uint32 i = first + ::min(Uint32(lane_), count - 1),
                     j = first + ::min(Uint32(lane_ + 32), count - 1);
        const Vec3 a = (memory.own[lane_] = load(&walk.bodies[i])).xyz(),
                   b = (memory.own[lane_ + 32] = load(&walk.bodies[j])).xyz();
#pragma unroll
        for (int axis = 0; axis < 3; ++axis) {
            const float low = across_warp(fminf(a[axis], b[axis]), least),
                        high = across_warp(fmaxf(a[axis], b[axis]), most);
            group_.centre[axis] = (low + high) / 2, group_.half_size[axis] = (high - low) / 2;
        }
        group_.radius =
            across_warp(fmaxf(length(a - group_.centre), length(b - group_.centre)), most);
        group_.limit_error(across_warp(fminf(walk.error_limit(i), walk.error_limit(j)), least));
        memory.fields[lane_] = memory.fields[lane_ + 32] = Vec4{};
        memory.stack[0] = walk.cells[0].children;
        stack_size_ = walk.cells[0].count > count;
        __syncwarp();
    }

    __device__ void run() {
        for (bool is_last = false; !is_last;) {
            while (stack_size_ > 0 && far_size_ <= far_capacity - 32 &&
                   near_size_ <= near_capacity - 32 * int(leaf_size))
                test_cells();
            is_last = stack_size_ == 0;
            if (is_last || far_size_ > far_capacity - 32) sum_far(is_last ? 0 : far_size_ % 32);
            if (is_last || near_size_ > near_capacity - 32 * int(leaf_size))
                sum_near(is_last ? 0 : near_size_ % 32);
        }
        finish();
    }

private:
    /// Takes up to 16 pairs of children from the stack. When it is nearly full, only one: then each
    /// level of the tree adds at most one entry, and there is room for that.
    __device__ void test_cells() {
        const int pairs =
            ::min(stack_size_, stack_size_ < stack_capacity - most_depth - 16 ? 16 : 1);
        stack_size_ -= pairs;
        const bool has_cell = lane_ < 2 * pairs;
        const Uint32 index = memory_.stack[stack_size_ + (has_cell ? lane_ / 2 : 0)] + lane_ % 2;
        __syncwarp();
        const Cell cell = load_cell(index);
        const Use use = has_cell ? group_.choose(cell, walk_.softening2) : Use::skip;

        append(memory_.stack, stack_size_, use == Use::children, cell.children);
        append(memory_.far, far_size_, use == Use::expansion, index);
        append(memory_.near, near_size_, use == Use::point_mass, index | cell_bit);
        if (__any_sync(whole_warp, use == Use::bodies)) {
            const int count = use == Use::bodies ? int(cell.count) : 0;
            int end = count;
#pragma unroll
            for (int step = 1; step < 32; step *= 2)
                if (const int before = __shfl_up_sync(whole_warp, end, step); lane_ >= step)
                    end += before;
            Uint32* const entries = memory_.near + near_size_ + end - count;
#pragma unroll
            for (int k = 0; k < int(leaf_size); ++k)
                if (k < count) entries[k] = cell.first + k;
            near_size_ += __shfl_sync(whole_warp, end, 31);
        }
        __syncwarp();
    }

    /// In quads. Those that go unused are never loaded.
    __device__ Cell load_cell(Uint32 index) const {
        const auto* const quads = reinterpret_cast<const Vec4*>(&walk_.cells[index]);
        const Vec4 all[]{load(quads), load(quads + 1), load(quads + 2), load(quads + 3)};
        return baton::bits_as<Cell>(all);
    }

    /// Adds all but the first `kept` cells of the far list to the series.
    __device__ void sum_far(int kept) {
        LocalExpansion far{};
        for (int i = kept + lane_; i < far_size_; i += 32) {
            const Cell cell = load_cell(memory_.far[i]);
            far.add(group_.centre - cell.centre.xyz(), cell.centre.w, cell.moments,
                    walk_.softening2, group_.scale());
        }
        far_size_ = kept;
        __syncwarp();
        terms_[0] += transposed_sum<32>(far.derivatives);
#pragma unroll
        for (int i = 32; i < LocalExpansion::terms; ++i) {
            const float sum =
                across_warp(far.derivatives[i], [](float a, float b) { return a + b; });
            if (lane_ == i - 32) terms_[1] += sum;
        }
    }

    /// Adds all but the first `kept` of the near list to the fields. A large group takes two
    /// passes, since code for every size would not fit the instruction cache.
    __device__ void sum_near(int kept) {
        const int rows = int(group_.count + 7) / 8;
#pragma unroll 1
        for (int done = 0, each = rows > 4 ? rows / 2 : rows; done < rows;
             done += each, each = rows - done) {
            if (each <= 2)
                pull_bodies<2>(8 * done, kept);
            else if (each == 3)
                pull_bodies<3>(8 * done, kept);
            else
                pull_bodies<4>(8 * done, kept);
        }
        near_size_ = kept;
    }

    /// Eight lanes share the bodies from `first` on, `each` to a lane, and four such teams share
    /// the sources. So few lanes idle, whatever the size of the group.
    template <int each> __device__ void pull_bodies(int first, int kept) {
        const int place = first + lane_ % 8, team = lane_ / 8;
        Vec3 targets[each];
        Vec4 fields[each]{};
#pragma unroll
        for (int k = 0; k < each; ++k) targets[k] = memory_.own[place + 8 * k].xyz();

        const auto source_at = [&](int i) {
            if (i >= near_size_) return Vec4{1e18f, 0, 0, 0};
            const Uint32 entry = memory_.near[i];
            return load(entry & cell_bit ? &walk_.cells[entry ^ cell_bit].centre
                                         : &walk_.bodies[entry]);
        };
        Vec4 next = source_at(kept + lane_);
        for (int start = kept; start < near_size_; start += 32) {
            memory_.sources[lane_] = next;
            __syncwarp();
            next = source_at(start + 32 + lane_);
            const int count = ::min(near_size_ - start, 32);
#pragma unroll 1
            for (int i = 0; i < count; i += 4) {
                const Vec4 source = memory_.sources[i + team];
#pragma unroll
                for (int k = 0; k < each; ++k)
                    add_point_mass(fields[k], targets[k], source, walk_.softening2);
            }
            __syncwarp();
        }

        // Each team ends with one component of the sums.
#pragma unroll
        for (int k = 0; k < each; ++k) {
            const auto exchange = [&](float low, float high, int step) {
                const bool is_upper = (lane_ & step) != 0;
                return (is_upper ? high : low) +
                       __shfl_xor_sync(whole_warp, is_upper ? low : high, step);
            };
            (&memory_.fields[place + 8 * k].x)[team] += exchange(
                exchange(fields[k].x, fields[k].z, 16), exchange(fields[k].y, fields[k].w, 16), 8);
        }
    }

    /// Adds the series, and the pull of the group's other bodies.
    __device__ void finish() {
        auto* const terms = reinterpret_cast<float*>(memory_.sources);
        const Vec4* const own = memory_.own;
        __syncwarp();
        terms[lane_] = terms_[0], terms[lane_ + 32] = terms_[1];
        __syncwarp();
#pragma unroll 1
        for (Uint32 i = lane_; i < group_.count; i += 32) {
            const Vec3 target = own[i].xyz();
            const Uint32 place = walk_.order[group_.first + i];
            Vec4 field =
                memory_.fields[i] + reinterpret_cast<const LocalExpansion*>(terms)->field_at(
                                        target - group_.centre, group_.scale());
#pragma unroll 2
            for (Uint32 j = 1; j < group_.count; ++j) {
                const Uint32 other = i + j;
                add_point_mass(field, target, own[::min(other, other - group_.count)],
                               walk_.softening2);
            }
            walk_.fields[place] = field;
        }
        __syncwarp();
    }

    const Walk& walk_;
    WarpMemory& memory_;
    Group group_;
    const int lane_ = lane_index();
    int stack_size_ = 0, far_size_ = 0, near_size_ = 0;
    float terms_[2]{}; ///< Of the series: the lane's, and the one 32 later.
};

} // namespace

__global__ void __launch_bounds__(walk_threads, 5)
    walk_by_warps(Walk walk, Uint32 first, Uint32 last, Uint32 parts, Uint32* counter) {
    __shared__ WarpMemory memory[walk_threads / 32];
    const Uint32 low = walk.group_at(first, parts), count = walk.group_at(last, parts) - low;
    for (;;) {
        const Uint32 turn =
            __shfl_sync(whole_warp, lane_index() == 0 ? atomicAdd(counter, 1) : 0, 0);
        if (turn >= count) return;
        // The longest walks are those of the outskirts and of the very centre, which have the
        // highest keys and the lowest. So they go first.
        const Uint32 group = low + (turn % 2 == 0 ? count - 1 - turn / 2 : turn / 2);
        GroupWalk{walk, memory[threadIdx.x / 32], walk.group_starts[group], walk.size_of(group)}
            .run();
    }
}

} // namespace nbody
