#include "fixture.hpp"

#include <baton/core/system.hpp>

#include <set>

namespace baton::test {
namespace {

using DriverOccupancy = WithCompiledCode;

constexpr std::string_view hungry_source = R"(
template <int live, int shared> __global__ void hungry(float* data) {
    __shared__ float held[shared];
    float values[live];
#pragma unroll
    for (int i = 0; i < live; ++i) values[i] = data[threadIdx.x + 1000 * i];
    held[threadIdx.x % shared] = values[0];
    __syncthreads();
#pragma unroll
    for (int i = 0; i < live; ++i) data[threadIdx.x + 999 * i] = values[i] * held[i % shared];
})";

TEST_F(DriverOccupancy, EqualsTheCalculators) {
    if (environment_flag("BATON_IMITATE")) GTEST_SKIP() << "the driver answers for the real GPU";
    // Baton itself never needs to ask, so this call is not in the table.
    const auto ask_driver =
        SharedLibrary{"libcuda.so.1"}.find<PFN_cuOccupancyMaxActiveBlocksPerMultiprocessor_v6050>(
            "cuOccupancyMaxActiveBlocksPerMultiprocessor");
    const std::vector<std::string> names{"hungry<1, 1>", "hungry<40, 1000>", "hungry<90, 9001>",
                                         "hungry<200, 3>"};
    const cuda::Module module = load(hungry_source, {.instances = names});
    const cuda::Context::Scope current{context()};
    const DeviceLimits& limits = context().limits();
    std::set<OccupancyLimit> seen;
    for (const std::string& name : names) {
        cuda::Function kernel = module.function(name);
        const Index most_shared = limits.shared_per_block - kernel.needs().static_shared_bytes;
        kernel.set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, int(most_shared));
        for (int threads = 1; threads <= kernel.needs().max_threads; threads += 13)
            for (const Index shared :
                 {Index{0}, Index{1}, Index{7000}, most_shared / 3, most_shared}) {
                int blocks = -1;
                ASSERT_EQ(ask_driver(&blocks, kernel.handle(), threads, shared), CUDA_SUCCESS);
                const Occupancy ours = occupancy_of(limits, kernel.needs(), threads, shared);
                ASSERT_EQ(ours.blocks_per_sm, blocks) << name << ", " << threads << ", " << shared;
                seen.insert(ours.limited_by);
            }
    }
    EXPECT_GE(seen.size(), 4) << "the sweep should meet warps, registers, shared memory and blocks";
}

} // namespace
} // namespace baton::test
