// The toolkit's own occupancy calculator is the oracle. It needs no GPU.
#include <baton/launch/occupancy.hpp>

#include <cuda_occupancy.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace baton {
namespace {

cudaOccDeviceProp properties_of(const DeviceLimits& limits) {
    cudaOccDeviceProp device;
    device.computeMajor = limits.capability.major;
    device.computeMinor = limits.capability.minor;
    device.maxThreadsPerBlock = limits.threads_per_block;
    device.maxThreadsPerMultiprocessor = limits.threads_per_sm;
    device.regsPerBlock = limits.registers_per_block;
    device.regsPerMultiprocessor = limits.registers_per_sm;
    device.warpSize = threads_per_warp;
    device.sharedMemPerBlock = 48 * 1024;
    device.sharedMemPerMultiprocessor = limits.shared_per_sm;
    device.numSms = limits.multiprocessors;
    device.sharedMemPerBlockOptin = limits.shared_per_block;
    device.reservedSharedMemPerBlock = limits.shared_reserved_per_block;
    return device;
}

class OccupancyOracle : public testing::TestWithParam<Capability> {
protected:
    void SetUp() override {
        // The header of an older toolkit lacks the newer chips, or gives them another's figures.
        const Capability since_13[] = {{8, 8}, {10, 3}, {11, 0}, {12, 1}};
        const bool recent = std::ranges::count(since_13, GetParam()) != 0;
        cudaOccResult result{};
        const bool knows_13 = ask(limits_of({11, 0}), {}, 32, 0, result) == CUDA_OCC_SUCCESS;
        if (!knows_13 && (recent || ask(limits_, {}, 32, 0, result) != CUDA_OCC_SUCCESS))
            GTEST_SKIP() << "this toolkit predates capability " << to_string(GetParam());
    }

    static cudaOccError ask(const DeviceLimits& limits, const KernelNeeds& needs, int threads,
                            Index shared_bytes, cudaOccResult& result) {
        cudaOccFuncAttributes kernel;
        kernel.maxThreadsPerBlock = needs.max_threads;
        kernel.numRegs = needs.registers;
        kernel.sharedSizeBytes = needs.static_shared_bytes;
        kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
        kernel.maxDynamicSharedSizeBytes = shared_bytes;
        kernel.numBlockBarriers = needs.barriers;
        const cudaOccDeviceProp device = properties_of(limits);
        const cudaOccDeviceState state;
        return cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads,
                                                       shared_bytes);
    }

    testing::AssertionResult agrees(const KernelNeeds& needs, int threads, Index shared) const {
        constexpr unsigned factors[] = {OCC_LIMIT_WARPS, OCC_LIMIT_REGISTERS,
                                        OCC_LIMIT_SHARED_MEMORY, OCC_LIMIT_BLOCKS,
                                        OCC_LIMIT_BARRIERS};
        cudaOccResult theirs{};
        const Occupancy ours = occupancy_of(limits_, needs, threads, shared);
        if (ask(limits_, needs, threads, shared, theirs) == CUDA_OCC_SUCCESS &&
            ours.blocks_per_sm == theirs.activeBlocksPerMultiprocessor &&
            (theirs.limitingFactors & factors[int(ours.limited_by)]) != 0)
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << threads << " threads, " << needs.registers << " registers, "
               << needs.static_shared_bytes << " + " << shared << " bytes, " << needs.barriers
               << " barriers: " << ours.blocks_per_sm << " blocks by " << to_string(ours.limited_by)
               << ", not " << theirs.activeBlocksPerMultiprocessor;
    }

    const DeviceLimits limits_ = limits_of(GetParam());
};

TEST_P(OccupancyOracle, AgreesOnEveryRegisterCount) {
    for (int registers = 0; registers <= max_registers_per_thread; ++registers)
        for (int threads = 32; threads <= 1056; threads += 32) {
            ASSERT_TRUE(agrees({.registers = registers}, threads, 0));
            ASSERT_TRUE(agrees({.registers = registers}, threads - 31, 0));
        }
}

TEST_P(OccupancyOracle, AgreesAroundEveryUnitOfSharedMemory) {
    for (Index bytes = 0; bytes <= limits_.shared_per_block + 256; bytes += 128) {
        ASSERT_TRUE(agrees({}, 32, bytes));
        ASSERT_TRUE(agrees({}, 32, bytes + 1));
    }
}

TEST_P(OccupancyOracle, AgreesOnRandomKernels) {
    std::mt19937 random{7};
    for (int i = 0; i < 20000; ++i) {
        const KernelNeeds needs{.registers = int(random() % 256) >> random() % 3,
                                .static_shared_bytes = random() % 49153 >> random() % 12,
                                .barriers = int(random() % 17)};
        const int threads = 1 + (int(random() % 1024) >> random() % 4);
        ASSERT_TRUE(agrees(needs, threads, random() % limits_.shared_per_sm >> random() % 12));
    }
}

INSTANTIATE_TEST_SUITE_P(Launch, OccupancyOracle, testing::ValuesIn(known_capabilities()),
                         [](const auto& test) {
                             return "sm_" +
                                    std::to_string(10 * test.param.major + test.param.minor);
                         });

} // namespace
} // namespace baton
