// The sizes of parameters, as Baton reads them for drivers before 550.
#include "fixture.hpp"

#include <baton/cuda/detail/image.hpp>

namespace baton::test {
namespace {

std::string signatures_in(const std::string& image) {
    std::string all;
    for (const auto& [symbol, signature] : detail::parameter_sizes(image.c_str()))
        all += to_string(signature) + ' ';
    return all;
}

TEST(ParameterSizes, AreReadFromPtxCubinsAndFatbins) {
    const cuda::Compiler compiler;
    for (const Capability capability : compiler.capabilities()) {
        const cuda::Program program = compiler.compile({"sizes.cu", R"(
            struct Big { double values[300]; };
            extern "C" __global__ void none() {}
            __global__ void some(char, float*, Big, short) {})"},
                                                       {.architecture = to_string(capability)});
        const std::string expected =
            "_Z4somecPf3Bigs(1 bytes, 8 bytes, 2400 bytes, 2 bytes) none() ";
        EXPECT_EQ(signatures_in(program.ptx), expected);
        EXPECT_EQ(signatures_in(program.cubin), expected) << program.architecture;

        const Uint64 headers[]{0x0010'0001'ba55'ed50, 16 + program.cubin.size(), 0x10'0101'0002,
                               program.cubin.size()};
        EXPECT_EQ(
            signatures_in(std::string{reinterpret_cast<const char*>(headers), sizeof headers} +
                          program.cubin),
            expected);
    }
}

TEST(ParameterSizes, OfAnElementKernelAreOnePack) {
    const cuda::Program program =
        cuda::Compiler{}.compile({"art.cu", element_source}, {.architecture = "9.0"});
    EXPECT_EQ(signatures_in(program.ptx), signatures_in(program.cubin));
    EXPECT_EQ(detail::parameter_sizes(program.ptx.c_str()).at("scale").parameters.size(), 1U);
}

TEST(ParameterSizes, AreReadFromPtxThatWasWrittenByHand) {
    EXPECT_EQ(signatures_in(
                  ".visible .entry add(.param .u64 to, .param .align 4 .b8 by[12])\n{ ret; }\n"),
              "add(8 bytes, 12 bytes) ");
}

} // namespace
} // namespace baton::test
