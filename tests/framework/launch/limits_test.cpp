#include <baton/launch/limits.hpp>

#include <support/errors.hpp>

namespace baton {
namespace {

TEST(LaunchLimits, ParsesEachFormOfACapability) {
    for (const char* text : {"9.0", "90", "sm_90"})
        EXPECT_EQ(parse_capability(text), (Capability{9, 0})) << text;
    for (const char* text : {"12.1", "121", "sm_121"})
        EXPECT_EQ(parse_capability(text), (Capability{12, 1})) << text;
    for (const Capability capability : known_capabilities())
        EXPECT_EQ(parse_capability(to_string(capability)), capability);
}

TEST(LaunchLimits, RejectsOtherText) {
    for (const char* text : {"", "9", "9.", ".0", "9.00", "9..0", "-9.0", "0.0", "sm_", "sm_9",
                             "sm_9.0", "sm_90x", "hopper", "99999999999.0"})
        EXPECT_EQ(parse_capability(text), std::nullopt) << text;
}

TEST(LaunchLimits, ABlockCanTakeAllSharedMemoryButTheReserveFromSevenOn) {
    for (const Capability capability : known_capabilities()) {
        const DeviceLimits limits = limits_of(capability);
        const Index all = limits.shared_per_sm - limits.shared_reserved_per_block;
        EXPECT_EQ(limits.shared_per_block, capability.major < 7 ? 48 * 1024 : all)
            << to_string(capability);
    }
}

TEST(LaunchLimits, KnowsBothNamesOfElevenZero) {
    EXPECT_EQ(limits_of({10, 1}).threads_per_sm, limits_of({11, 0}).threads_per_sm);
    EXPECT_EQ(limits_of({10, 1}).blocks_per_sm, limits_of({11, 0}).blocks_per_sm);
}

TEST(LaunchLimits, AnUnknownCapabilityListsTheKnownOnes) {
    EXPECT_ERROR(limits_of({3, 5}), unsupported, "3.5", "5.0", "12.1");
    EXPECT_ERROR(limits_of({9, 1}), unsupported, "9.1");
}

} // namespace
} // namespace baton
