// Reading a module's signatures from PTX and a log that are not as expected. It needs no GPU.
#include <baton/cuda/program.hpp>

#include <gtest/gtest.h>

namespace baton::test {
namespace {

cuda::KernelInfo only_kernel(const std::string& variables, const std::string& log = "") {
    cuda::Program program{.ptx = variables + ".visible .entry k(\n.param .u64 k_param_0\n)\n",
                          .log = log};
    cuda::internal::read_contents(program);
    return program.kernels.at(0);
}

std::string signature_beside(const std::string& mark) {
    return to_string(only_kernel(".global .u32 _Z15k_baton_element" + mark + ";\n").signature);
}

TEST(ProgramContents, AnElementKernelsMarkGivesItsTypes) {
    EXPECT_EQ(signature_beside("IFvm4SlotIfLm4ELm16EEEE"), "k(Index, float)");
}

TEST(ProgramContents, AVariableThatIsOnlyNamedLikeAMarkChangesNoTypes) {
    // <int>, <void(int, int)> and <void(int, Slot<float, int, int>)>
    for (const char* mark : {"IiE", "IFviiEE", "IFvi4SlotIfiiEEE"})
        EXPECT_EQ(signature_beside(mark), "k(8 bytes)") << mark;
}

TEST(ProgramContents, FiguresThatAreNoNumbersStayUnknown) {
    const std::string opening = "ptxas info    : Compiling entry function 'k' for 'sm_90'\n"
                                "ptxas info    : Used ";
    const cuda::KernelInfo usual = only_kernel("", opening + "8 registers, 128 bytes smem");
    EXPECT_EQ(usual.registers, 8);
    EXPECT_EQ(usual.shared_bytes, 128);
    const cuda::KernelInfo odd = only_kernel("", opening + "some registers, no bytes smem");
    EXPECT_EQ(odd.registers, 0);
    EXPECT_EQ(odd.shared_bytes, 0);
}

} // namespace
} // namespace baton::test
