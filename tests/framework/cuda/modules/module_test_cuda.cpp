#include "fixture.hpp"

#include <framework/compute/kernels.cuh>
#include <support/files.hpp>

#include <baton/core/process.hpp>

#include <numeric>

namespace baton::test {
namespace {

using cuda::Function;
using cuda::Module;
using Modules = WithCompiledCode;
using Ints = std::vector<int>;

constexpr std::string_view stamp_source = R"(
__constant__ int steps[3] = {1, 2, 3};
namespace tally { __device__ unsigned long long launches; }
extern "C" __global__ void stamp(int* out, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = steps[i % 3];
    if (i == 0) ++tally::launches;
})";

cuda::Program stamp_program(const cuda::Context& context) {
    const cuda::Compiler compiler;
    return compiler.compile({"stamp.cu", stamp_source}, {.architecture = compiler.architecture_for(
                                                             context.limits().capability)});
}

TEST_F(Modules, LoadFromFilesAndCheckArgumentsBySize) {
    const cuda::Program program = stamp_program(context());
    const Scratch folder;
    std::vector<Path> paths{folder.file("a.ptx", program.ptx)};
    // An imitated card's native code is not the real GPU's.
    if (!environment_flag("BATON_IMITATE")) paths.push_back(folder.file("a.cubin", program.cubin));

    const auto before_550 = std::make_shared<const cuda::Driver>(
        cuda::DriverOptions{.find = [&](const char* name, int version) {
            return version < 12040 ? context().device().driver().options().find(name, version)
                                   : nullptr;
        }});
    const cuda::Context older = cuda::Context::borrow(context().handle(), before_550);
    for (const cuda::Context* in : {&context(), &older})
        for (const Path& path : paths) {
            const Function stamp = Module::from_file(*in, path).function("stamp");
            auto out = zeros<int>(4);
            queue().launch(stamp, 4, out, 4);
            EXPECT_EQ(queue().download(out), (Ints{1, 2, 3, 1}));
            EXPECT_ERROR(queue().launch(stamp, 4, out, 4.0), bad_argument, "argument 2",
                         "not 4 bytes");
            EXPECT_ERROR(queue().launch(stamp, 4, out), bad_argument, "argument 2", "missing");
        }
}

TEST_F(Modules, LoadAFatbinThatNvccMade) {
    // Its header of 16 bytes ends with the size of the rest.
    const auto* image = static_cast<const char*>(reverse_blocks.code.module->image);
    Uint64 rest = 0;
    std::memcpy(&rest, image + 8, sizeof rest);
    const Function reverse =
        Module::from_bytes(context(), {image, 16 + rest}).function("reverse_blocks");
    Buffer<int> values{queue(), Ints{1, 2, 3}};
    queue().launch(reverse, {3, {.block = Dim3{3}, .shared_bytes = 12}}, values);
    EXPECT_EQ(queue().download(values), (Ints{3, 2, 1}));
}

TEST_F(Modules, RefuseImagesThatAreCutShortOrWrong) {
    const cuda::Program program = stamp_program(context());
    for (const Index size :
         {Index{0}, Index{20}, program.cubin.size() / 2, program.cubin.size() - 1})
        EXPECT_ERROR(Module::from_bytes(context(), program.cubin.substr(0, size)), bad_input,
                     "cut short");
    const std::string fatbin{"\x50\xed\x55\xba\1\0\x10\0\0\x10\0\0\0\0\0\0", 16};
    EXPECT_ERROR(Module::from_bytes(context(), fatbin), bad_input, "cut short");
    EXPECT_ERROR(Module::from_bytes(context(), program.ptx + "\nnonsense;\n", {.label = "odd"}),
                 compile_failed, "odd", "line", "nonsense");
    EXPECT_ERROR(Module::from_file(context(), "/no/such.ptx"), bad_input, "such.ptx");
}

TEST_F(Modules, PassOptionsToTheDriversCompilerAndKeepItsLog) {
    const cuda::Program program = cuda::Compiler{}.compile({"hungry.cu", R"(
        extern "C" __global__ void hungry(float* x) {
            float held[60];
            for (int i = 0; i < 60; ++i) held[i] = x[i];
            __syncthreads();
            for (int i = 0; i < 60; ++i) x[i] = held[59 - i];
        })"});
    // The driver's cache would answer without a log, so no two runs give it the same text.
    const std::string ptx = program.ptx + "// " + Scratch{}.path().string() + '\n';
    EXPECT_GT(Module::from_bytes(context(), ptx).function("hungry").needs().registers, 32);
    const Module capped =
        Module::from_bytes(context(), ptx, {.max_registers = 32, .verbose = true});
    EXPECT_LE(capped.function("hungry").needs().registers, 32);
    EXPECT_TRUE(mentions(capped.log(), {"hungry", "registers"}));
}

TEST_F(Modules, ReadAndWriteGlobalsAndConstants) {
    const Module module = load(stamp_source);
    auto steps = module.global<int>("steps");
    EXPECT_EQ(steps.read(stream()), (Ints{1, 2, 3}));
    steps.write(stream(), Ints{7, 0, 9});
    cuda::fill(steps.part(1, 1), 8);
    const auto launches = module.global<Uint64>("tally::launches");
    launches.write(stream(), 40);

    auto out = zeros<int>(3);
    queue().launch(module.function("stamp"), 3, out, 3);
    EXPECT_EQ(queue().download(out), (Ints{7, 8, 9}));
    EXPECT_EQ(launches.read(stream()).at(0), 41U);

    EXPECT_ERROR(steps.write(stream(), 1), size_mismatch, "steps");
    EXPECT_ERROR(module.global<double>("steps"), size_mismatch, "12 bytes");
    EXPECT_ERROR(module.global<int>("stpes"), bad_argument, "stpes", "test.cu");
}

TEST_F(Modules, NameWhatTheyHoldWhenAKernelIsMissing) {
    const Module module = load("__global__ void twin(int) {}\n__global__ void twin(float) {}");
    EXPECT_FALSE(module.find("other"));
    EXPECT_ERROR(module.function("other"), bad_argument, "has only twin");
    EXPECT_ERROR(module.function("twin"), bad_argument, "overloaded", "_Z4twini");
    EXPECT_EQ(to_string(module.function("_Z4twinf").signature()), "twin(float)");
}

TEST_F(Modules, LiveAsLongAsTheirFunctionsAndGlobals) {
    std::optional<Module> module = load(stamp_source);
    Function stamp = module->function("stamp");
    const auto steps = module->global<int>("steps");
    const Module borrowed = Module::borrow(context(), module->handle());
    const Module moved = std::move(*module);
    EXPECT_ERROR(module->handle(), moved_from, "module");
    module = load(stamp_source);

    auto out = zeros<int>(2);
    queue().launch(Module::borrow(context(), borrowed.handle()).function("stamp"), 1, out, 1);
    queue().launch(Function::borrow(context(), stamp.handle()), 2, out, 2);
    EXPECT_EQ(queue().download(out), (Ints{1, 2}));

    const Function orphan = load(stamp_source).function("stamp");
    queue().zero(out);
    orphan.launch(stream(), 2, out.data(), 2);
    EXPECT_EQ(queue().download(out), (Ints{1, 2}));
    EXPECT_EQ(load(stamp_source).global<int>("steps").read(stream()), steps.read(stream()));

    const Function taken = std::move(stamp);
    // NOLINTNEXTLINE(bugprone-use-after-move)
    EXPECT_ERROR(stamp.launch(stream(), 1), moved_from, "kernel");
}

TEST_F(Modules, OptIntoLargeSharedMemory) {
    Function last = load(R"(__global__ void last(int* out, int count) {
        extern __shared__ int held[];
        for (int i = threadIdx.x; i < count; i += blockDim.x) held[i] = i;
        __syncthreads();
        if (threadIdx.x == 0) *out = held[count - 1];
    })")
                        .function("last");
    last.set_cache_preference(CU_FUNC_CACHE_PREFER_SHARED);
    last.set_attribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, 100);
    EXPECT_EQ(last.attribute(CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT), 100);

    const Index most = context().limits().shared_per_block;
    auto out = zeros<int>(1);
    queue().launch(last, {64, {.block = Dim3{64}, .shared_bytes = most}}, out, most / 4);
    EXPECT_EQ(queue().download(out).at(0), int(most / 4 - 1));
    EXPECT_ERROR(queue().launch(last, {64, {.shared_bytes = most + 1}}, out, 1), impossible_launch,
                 "shared");
}

TEST_F(Modules, LaunchCooperatively) {
    const Function mirror = load(together_source).function("mirror", {.cooperative = true});
    constexpr int count = 3'000'000; // More threads than any GPU holds at once.
    auto first = zeros<int>(count), second = zeros<int>(count);
    queue().launch(mirror, count, first, second, count);
    Ints expected(count);
    std::iota(expected.rbegin(), expected.rend(), 0);
    EXPECT_TRUE(queue().download(second) == expected);
    EXPECT_GT(queue().launches().at(0).plan.items_per_thread, 1U);
    EXPECT_ERROR(queue().launch(mirror, {count, {.grid = Dim3{100'000}}}, first, second, count),
                 impossible_launch, "cooperative", "100000 blocks");
}

TEST_F(Modules, LaunchInClusters) {
    const Module module = load(together_source);
    if (context().limits().capability < Capability{9, 0}) {
        EXPECT_ERROR(module.function("mirror", {.cluster = Dim3{2}}), unsupported, "9.0");
        return;
    }
    const LaunchOptions one_thread{.block = Dim3{1}};
    auto seen = zeros<int>(6);
    const Function ring = module.function("ring", {.cluster = Dim3{4}});
    EXPECT_EQ(ring.launch(stream(), {6, one_thread}, seen.data(), 6).grid, Dim3{8});
    EXPECT_EQ(queue().download(seen), (Ints{1, 2, 3, 0, 5, 6}));
    queue().launch(module.function("pairs"), {5, one_thread}, seen, 6);
    EXPECT_EQ(queue().download(seen), (Ints{1, 0, 3, 2, 5, 4}));

    const Function both = module.function("mirror", {.cooperative = true, .cluster = Dim3{4}});
    auto first = zeros<int>(1 << 21), second = zeros<int>(1 << 21);
    queue().launch(both, 1 << 21, first, second, 1 << 21);
    EXPECT_EQ(queue().download(second).at(0), (1 << 21) - 1);

    EXPECT_ERROR(ring.plan({6}, {.grid = Dim3{6}}), impossible_launch, "whole clusters of 4");
    EXPECT_EQ(ring.plan({1000}, {.block = Dim3{1}, .max_grid = {10}}).grid, Dim3{8});
    EXPECT_ERROR(module.function("pairs", {.cluster = Dim3{4}}), impossible_launch,
                 "clusters of 2");
}

// A fault ends CUDA for its process, so the test runs itself again.
using ModuleFault = WithCompiledCode;

TEST_F(ModuleFault, NamesItsKernelWhenLaunchesSynchronise) {
    SKIP_UNLESS_FAULTS_ARE_WANTED();
    if (context().device().driver().options().synchronize_launches) {
        const Function stray = load("__global__ void stray(int* p) { *p = 1; }").function("stray");
        EXPECT_ERROR(stray.launch(stream(), 1, nullptr), driver_failed, "run kernel \"stray\"",
                     "ILLEGAL_ADDRESS");
        return;
    }
    const ProcessResult child = run_process({own_program(), "--gtest_filter=ModuleFault.*"},
                                            {.environment = {"BATON_SYNC_LAUNCHES=1"}});
    EXPECT_EQ(child.status, 0) << child.output;
    EXPECT_TRUE(mentions(child.output, {"PASSED  ] 1 test"}));
}

} // namespace
} // namespace baton::test
