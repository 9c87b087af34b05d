// baton compile, as a user runs it.
#include "baton_play_checks.hpp"
#include "baton_play_files.hpp"

#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/core/process.hpp>

#include <nlohmann/json.hpp>

namespace baton::test {
namespace {

class CompileCommand : public testing::Test {
protected:
    ProcessResult compile(std::vector<std::string> words) const {
        words.insert(words.begin(), {program, "compile"});
        return run_process(words, {.folder = folder.path()});
    }

    const Path program = own_program().replace_filename("baton");
    const Scratch folder;
    const Path file = folder.file("sum.cu", R"(
        #include <cuda_fp16.h>
        __constant__ float weights[8];
        template <int N> __global__ void sum(const half* in, float* out, short at) {
            __shared__ float held[N * WIDTH];
            held[threadIdx.x] = sinf(float(in[threadIdx.x])) * weights[at];
            __syncthreads();
            *out = held[at];
        })");
};

TEST_F(CompileCommand, ListsWhatTheModuleHolds) {
    const ProcessResult result = compile({"--arch", "9.0", "-D", "WIDTH=2", "--instance", "sum<32>",
                                          "sum.cu", "-o", "sum.cubin", "--json", "sum.json"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_TRUE(mentions(result.output, {"sm_90", "sum<32>(__half const*, float*, short)",
                                         "8 + 8 + 2 bytes", "__constant__ weights, 32 bytes"}));
    EXPECT_TRUE(contents(folder / "sum.cubin").starts_with("\177ELF"));
    const auto kernel = nlohmann::json::parse(contents(folder / "sum.json"))["kernels"][0];
    EXPECT_EQ(kernel["name"], "sum<32>");
    EXPECT_EQ(kernel["parameter_bytes"], nlohmann::json({8, 8, 2}));
    EXPECT_EQ(kernel["shared_bytes"], 256);
    EXPECT_GT(kernel["registers"], 0);
}

TEST_F(CompileCommand, WritesPtxAndPassesOptionsOn) {
    const ProcessResult result = compile({"sum.cu", "-DWIDTH=1", "--instance", "sum<1>", "-o",
                                          "sum.ptx", "--json", "-", "--", "--use_fast_math"});
    ASSERT_EQ(result.status, 0) << result.errors;
    EXPECT_EQ(nlohmann::json::parse(result.output)["globals"][0]["name"], "weights");
    EXPECT_TRUE(mentions(contents(folder / "sum.ptx"), {"sin.approx"}));
}

TEST_F(CompileCommand, RefusesBadInputAndLosesNothing) {
    const Path kept = folder.file("kept.cubin", "earlier");
    const std::string source = contents(file);
    const auto expect_refusal = [&](const std::vector<std::string>& words, std::string_view cause) {
        const ProcessResult result = compile(words);
        EXPECT_EQ(result.status, 2);
        EXPECT_TRUE(mentions(result.errors, {cause}));
    };
    expect_refusal({"sum.cu", "--instance", "sum<1>", "-o", "kept.cubin"}, "sum.cu(5)");
    expect_refusal({"sum.cu", "-DWIDTH=1", "-o", "./sum.cu"}, "it is the source file");
    expect_refusal({"sum.cu", "--arch", "compute_90", "-o", "kept.cubin"}, "must end in .ptx");
    expect_refusal({"sum.cu", "-DWIDTH=1", "-o", "kept.cubin", "--", "-dlto"}, "gives no cubin");
    expect_refusal({"sum.cu", "--arch", "1.0"}, "this NVRTC knows");
    expect_refusal({"sum.cu", "--max-registers", "many"}, "whole number");
    expect_refusal({}, "name a file");
    EXPECT_EQ(contents(kept), "earlier");
    EXPECT_EQ(contents(file), source);
}

TEST_F(CompileCommand, TakesAFileThatStartsWithAByteOrderMark) {
    folder.file("marked.cu", "\uFEFFextern \"C\" __global__ void k(float) {}\r\n");
    const ProcessResult result = compile({"marked.cu"});
    EXPECT_TRUE(mentions(result.output, {"k(float)"})) << result.errors;
}

TEST_F(CompileCommand, TakesThePlayExamples) {
    for (const Source* example : play_files::all) {
        const ProcessResult result =
            compile({folder.file(example->name(), example->text()), "--check-bounds"});
        EXPECT_EQ(result.errors, "");
        EXPECT_TRUE(mentions(result.output, {"paint(Index2", "baton_bad_index"}));
    }
}

TEST_F(CompileCommand, GivesAPlayFileWhatPlaySupplies) {
    const ProcessResult result =
        compile({folder.file("shader.cu", play_checks::shader_style_cu.text())});
    EXPECT_EQ(result.errors, "");
    EXPECT_TRUE(mentions(result.output, {"paint(Index2", "__constant__ step, 4 bytes"}));
}

TEST_F(CompileCommand, FindsAToolkitThatIsNotOnTheLoadersPath) {
    const Path loader = "/lib64/ld-linux-x86-64.so.2";
    if (!exists(loader)) GTEST_SKIP() << "no " << loader;
    // The loader's cache is where a toolkit's folder gets registered.
    const ProcessResult result =
        run_process({loader, "--inhibit-cache", program, "compile", file, "-DWIDTH=1"},
                    {.environment = {"LD_LIBRARY_PATH"}});
    if (result.status == 127)
        GTEST_SKIP() << "baton's own libraries need that path: " << result.errors;
    EXPECT_EQ(result.status, 0) << result.errors;
}

} // namespace
} // namespace baton::test
