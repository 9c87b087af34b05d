// A warp blends a tile, with two pixels in each lane. It picks its own splats out of the bin's list
// and stops when it is opaque, so no warp waits for another. For nvcc only.
#pragma once

#include <kernels/draw/splats/warp.hpp>

#include <cuda_fp16.h>

namespace baton::detail {

/// A splat as seen from a tile's corner.
struct alignas(16) TileSplat {
    float a, b, c, u, v, log2_opacity;
    __half2 red_green, blue_depth; ///< The depth is relative to that of its batch.
};

template <bool tests_depth> class TileBlender {
public:
    static constexpr int batch = 32, reads = 4;
    /// What passes a pixel that is this opaque is an eighth of an 8-bit level.
    static constexpr float opaque = 1 / 2048.0f;

    struct Memory {
        TileSplat splats[batch];
        Uint32 chosen[256]; ///< A ring.
    };

    __device__ TileBlender(Memory& memory, const ScreenSplat* screen, const SplatView& view,
                           const SplatTarget& target, IVec2 tile)
        : memory_(memory), screen_(screen), view_(view), target_(target), tile_(tile) {
        for (int p = 0; tests_depth && p < 2; ++p)
            hidden_from_[p] = target.hidden_from(pixel(p), view);
    }

    __device__ void run(const KeyedList& entries, const BinList& list) {
        const Uint32 bit = 1u << (16 + tile_.y % 4 * 4 + tile_.x % 4);
        Uint32 keys[reads], values[reads], head = 0, tail = 0;
        const auto read = [&](Uint32 at) {
            const Uint32 *const key = entries.keys + at + lane_index(), *const value =
                                                                            entries.values + at +
                                                                            lane_index();
            const int left = int(list.end - at) - lane_index();
#pragma unroll
            for (int k = 0; k < reads; ++k) {
                keys[k] = 0;
                if (32 * k < left) keys[k] = __ldg(key + 32 * k), values[k] = __ldg(value + 32 * k);
            }
        };
        read(list.first);
        for (Uint32 at = list.first;;) {
            while (tail - head < batch && at < list.end) {
#pragma unroll
                for (int k = 0; k < reads; ++k) {
                    const Uint32 lanes = __ballot_sync(whole_warp, keys[k] & bit);
                    if (keys[k] & bit)
                        memory_.chosen[(tail + __popc(lanes & lanes_before())) % 256] = values[k];
                    tail += __popc(lanes);
                }
                read(at += 32 * reads);
            }
            const int count = ::min(int(tail - head), batch);
            if (count == 0) break;
            __syncwarp();
            const bool is_done =
                blend(memory_.chosen[(head + ::min(lane_index(), count - 1)) % 256], count);
            head += count;
            if (is_done) break;
        }
        for (int p = 0; p < 2; ++p) target_.write(pixel(p), view_, sums_[p], 1 - passed_[p]);
        if (lane_index() == 0) target_.count_work(tile_, view_, head);
    }

private:
#if __CUDA_ARCH__ < 530
    // These GPUs have no arithmetic on 16-bit floats, so it goes by way of 32 bits.
    template <class Operation, class... Pairs>
    __device__ static __half2 in_floats(Operation operation, Pairs... pairs) {
        return __floats2half2_rn(operation(__low2float(pairs)...),
                                 operation(__high2float(pairs)...));
    }
    __device__ static __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
        return in_floats([](float x, float y, float z) { return x * y + z; }, a, b, c);
    }
    __device__ static __half2 __hmul2(__half2 a, __half2 b) {
        return in_floats([](float x, float y) { return x * y; }, a, b);
    }
    __device__ static __half2 __hmul2_sat(__half2 a, __half2 b) {
        return in_floats([](float x, float y) { return __saturatef(x * y); }, a, b);
    }
    __device__ static __half2 __hge2(__half2 a, __half2 b) {
        return in_floats([](float x, float y) { return float(x >= y); }, a, b);
    }
    __device__ static __half2 __hlt2(__half2 a, __half2 b) {
        return in_floats([](float x, float y) { return float(x < y); }, a, b);
    }
#endif

    __device__ static IVec2 in_tile(int p) { return {lane_index() % 4 * 2 + p, lane_index() / 4}; }
    __device__ IVec2 pixel(int p) const { return tile_ * splat_tile + in_tile(p); }

    /// Blends a batch by itself, in pairs of 16-bit floats, and lays that behind the sums so far.
    /// Returns whether nothing further can show.
    __device__ bool blend(Uint32 index, int count) {
        const auto* const halves = reinterpret_cast<const float4*>(screen_ + index);
        const float4 loaded[]{__ldg(halves), __ldg(halves + 1)};
        const auto splat = bits_as<ScreenSplat>(loaded);
        const float nearest = __shfl_sync(whole_warp, splat.depth, 0),
                    farthest = __shfl_sync(whole_warp, splat.depth, 31);
        const float range = fmaxf(farthest - nearest, 1e-3f * fabsf(nearest) + 1e-30f),
                    per_range = 1 / range;
        const Vec2 corner = Vec2(tile_ * splat_tile) - splat.centre;
        // Alphas are divided by the greatest, so that saturation applies that limit for nothing.
        constexpr float log2_most_alpha = -0.0144995697f;
        memory_.splats[lane_index()] = {
            splat.a,
            splat.b,
            splat.c,
            splat.a * corner.x + splat.b * corner.y,
            splat.c * corner.y,
            lane_index() < count ? float(splat.log2_opacity) - log2_most_alpha : -100,
            bits_as<__half2>(loaded[1].z),
            __halves2half2(bits_as<__half>(splat.blue),
                           __float2half(clamp((splat.depth - nearest) * per_range, -2, 2)))};
        __syncwarp();

        const Vec2 at(in_tile(0));
        const __half2 least = __float2half2_rn(1 / (255 * most_alpha)),
                      most = __float2half2_rn(-most_alpha);
        const __half2 limits = __floats2half2_rn((hidden_from_[0] - nearest) * per_range,
                                                 (hidden_from_[1] - nearest) * per_range);
        __half2 passed = __float2half2_rn(1), red{}, green{}, blue{}, depth{};
#pragma unroll 1
        for (int i = 0; i < count; i += 8)
#pragma unroll
            for (int j = 0; j < 8; ++j) {
                const TileSplat s = memory_.splats[i + j];
                const float u = s.a * at.x + (s.b * at.y + s.u), v = s.c * at.y + s.v,
                            next_u = u + s.a;
                const float top = s.log2_opacity - v * v;
                const __half2 alpha =
                    __floats2half2_rn(exp2f(top - u * u), exp2f(top - next_u * next_u));
                __half2 shows = __hge2(alpha, least);
                if constexpr (tests_depth)
                    shows = __hmul2(shows, __hlt2(__high2half2(s.blue_depth), limits));
                const __half2 weight = __hmul2(__hmul2_sat(alpha, shows), passed);
                passed = __hfma2(weight, most, passed);
                red = __hfma2(weight, __low2half2(s.red_green), red);
                green = __hfma2(weight, __high2half2(s.red_green), green);
                blue = __hfma2(weight, __low2half2(s.blue_depth), blue);
                depth = __hfma2(weight, __high2half2(s.blue_depth), depth);
            }
        __syncwarp();

        bool is_done = true;
#pragma unroll
        for (int p = 0; p < 2; ++p) {
            const auto of = [&](__half2 pair) {
                return p == 0 ? __low2float(pair) : __high2float(pair);
            };
            sums_[p] +=
                most_alpha * passed_[p] * Vec4{of(red), of(green), of(blue), of(depth) * range};
            sums_[p].w += nearest * passed_[p] * (1 - of(passed));
            passed_[p] *= of(passed);
            is_done &= passed_[p] < opaque || (tests_depth && farthest >= hidden_from_[p]);
        }
        return __all_sync(whole_warp, is_done);
    }

    Memory& memory_;
    const ScreenSplat* screen_;
    const SplatView& view_;
    const SplatTarget& target_;
    IVec2 tile_;
    Vec4 sums_[2]{};
    float passed_[2]{1, 1}, hidden_from_[2]{};
};

} // namespace baton::detail
