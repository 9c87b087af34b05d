// What the compiler does with no GPU.
#include "fixture.hpp"

#include <support/files.hpp>

#include <algorithm>

namespace baton::test {
namespace {

using cuda::CompileOptions;
using cuda::Compiler;
using cuda::Program;

Program compile(std::string_view text, CompileOptions options = {}) {
    if (options.architecture.empty()) options.architecture = "9.0";
    return Compiler{}.compile({"test.cu", text}, options);
}

const cuda::KernelInfo& kernel(const Program& program, std::string_view name) {
    for (const cuda::KernelInfo& each : program.kernels)
        if (each.signature.name == name) return each;
    throw std::runtime_error{"no kernel " + std::string{name}};
}

std::string spelled(const Program& program, std::string_view name) {
    return to_string(kernel(program, name).signature);
}

TEST(Compiler, IncludesHeadersFromMemory) {
    const std::string_view text = "using Real = double; and what is no part of it";
    const Program program = compile("#include <real.h>\nextern \"C\" __global__ void k(Real) {}",
                                    {.headers = {{"real.h", text.substr(0, 20)}}});
    EXPECT_EQ(spelled(program, "k"), "k(double)");
}

TEST(Compiler, ListsKernelsAndGlobals) {
    const Program program = compile(R"(
        __device__ float table[4][4];
        namespace tune { __constant__ double gain = 2; }
        static __device__ short count;
        __global__ void sum(const float* __restrict__ in, char c, double* out) {
            __shared__ float held[100];
            held[threadIdx.x] = in[c] + table[1][c] + count++;
            __syncthreads();
            *out = held[c] * tune::gain;
            printf("%d", c);
        }
        __global__ void nothing() {})");
    EXPECT_TRUE(program.cubin.starts_with("\177ELF"));
    EXPECT_TRUE(mentions(program.ptx, {".target sm_90"}));
    EXPECT_EQ(program.log, "");
    ASSERT_EQ(program.kernels.size(), 2U);
    EXPECT_EQ(spelled(program, "sum"), "sum(float const*, char, double*)");
    EXPECT_EQ(spelled(program, "nothing"), "nothing()");
    EXPECT_EQ(kernel(program, "sum").signature.parameters[1].bytes, 1U);
    EXPECT_EQ(kernel(program, "sum").shared_bytes, 400U);
    EXPECT_GT(kernel(program, "sum").registers, kernel(program, "nothing").registers);

    std::vector<std::string> globals;
    globals.reserve(program.globals.size());
    for (const cuda::GlobalInfo& each : program.globals)
        globals.push_back(each.name + ' ' + std::to_string(each.bytes) +
                          (each.constant ? "c" : ""));
    std::ranges::sort(globals);
    EXPECT_EQ(globals, (std::vector<std::string>{"count 2", "table 64", "tune::gain 8c"}));
}

TEST(Compiler, LearnsTheTypesOfKernelsWithCNames) {
    const Program program = compile(R"(
        #include <baton/kernel.hpp>
        extern "C" __global__ void f(float4*, unsigned) {}
        namespace inner {
        extern "C" __global__ void hidden(float*, int) {}
        BATON_CUDA_KERNEL(declared, baton::Span<int> values);
        __global__ void declared(baton::Span<int>) {}
        } // no line end follows)");
    EXPECT_EQ(spelled(program, "f"), "f(float4*, unsigned int)");
    EXPECT_EQ(spelled(program, "hidden"), "hidden(8 bytes, 4 bytes)");
    EXPECT_EQ(spelled(program, "inner::declared"), "inner::declared(baton::Span<int>)");
    EXPECT_TRUE(program.globals.empty());
}

TEST(Compiler, MakesBothPrecisionsOfARealKernel) {
    const Program program = compile(R"(
        #include <baton/kernel.hpp>
        namespace inner {
        BATON_REAL_KERNEL(fill, baton::Index i, Real* out, Real value) { out[i] = value; }
        BATON_REAL_CUDA_KERNEL(tuned, Real value);
        __global__ void tuned(float) {}
        __global__ void tuned_f64(double) {}
        })");
    EXPECT_EQ(spelled(program, "inner::fill"), "inner::fill(Index, float*, float)");
    EXPECT_EQ(spelled(program, "inner::fill_f64"), "inner::fill_f64(Index, double*, double)");
    EXPECT_EQ(spelled(program, "inner::tuned"), "inner::tuned(float)");
    EXPECT_EQ(spelled(program, "inner::tuned_f64"), "inner::tuned_f64(double)");
    EXPECT_TRUE(program.globals.empty());
}

TEST(Compiler, MakesTemplateInstances) {
    constexpr auto source = R"(
        struct Wide { using Value = double; };
        template <class Kind, int N> __global__ void fill(typename Kind::Value* out) { *out = N; })";
    const Program program = compile(source, {.instances = {"fill<Wide, 3>", "fill<Wide, 2 * 2>"}});
    EXPECT_EQ(spelled(program, "fill<Wide, 3>"), "fill<Wide, 3>(double*)");
    EXPECT_EQ(program.kernels.size(), 2U);
    EXPECT_ERROR(compile(source, {.instances = {"fil<Wide, 3>"}}), compile_failed, "fil");
}

TEST(Compiler, LaysOutElementKernelsAsTheHostDoes) {
    const Program program = compile(element_source);
    EXPECT_EQ(spelled(program, "art::scale"),
              "art::scale(Index, baton::Span<float const>, baton::Span<float>, float, int)");
    EXPECT_EQ(spelled(program, "art::idle"), "art::idle(Index)");
    EXPECT_EQ(kernel(program, "art::label").signature.element_rank, 3);

    const detail::ElementLaunch<void(Index2, char, Span2<Vec4>, short, Vec4, bool, double)> host{};
    const KernelSignature& signature = kernel(program, "art::padded").signature;
    EXPECT_EQ(signature.bytes, sizeof host);
    Index position = 0;
    const auto expect_at = [&](const void* member) {
        EXPECT_EQ(signature.parameters.at(position++).offset,
                  Index(static_cast<const char*>(member) - reinterpret_cast<const char*>(&host)));
    };
    const auto& all = host.arguments;
    expect_at(&all.first);
    expect_at(&all.rest.first);
    expect_at(&all.rest.rest.first);
    expect_at(&all.rest.rest.rest.first);
    expect_at(&all.rest.rest.rest.rest.first);
    expect_at(&all.rest.rest.rest.rest.rest.first);
}

TEST(Compiler, TakesAllOfTheKernelHeaders) {
    const Program program = compile(R"(
        #include <baton/kernel.hpp>
        using namespace baton;
        BATON_KERNEL(all, Index3 at, Surface3<Rgba16f> cube, Surface<const Rgba8> flat, double* sum) {
            Random random{1, at.linear()};
            const Vec3 v = transpose(rotation(random.direction(), pi)) * normalize(at.centred());
            cube.write(at, Vec4{clamp(abs(sin(v)), 0, 1), random.normal()} * flat.read({0, 0}));
            atomic_add(*sum, length(DVec3(v)));
            atomic_max(sum[1], smoothstep(0, 1, fract(max(v.x, 0))));
            assert(is_finite(v));
            static_assert(max(0, 0.5f) == 0.5f && min(Index{3}, 2) == 2);
        })",
                                    {.check_bounds = true});
    EXPECT_EQ(program.log, "");
    ASSERT_EQ(program.globals.size(), 1U);
    EXPECT_EQ(program.globals[0].name, "baton_bad_index");
    EXPECT_EQ(program.globals[0].bytes, sizeof(BadIndex));
}

TEST(Compiler, FindsTheToolkitsHeaders) {
    const Program tensor = compile(tensor_source);
    EXPECT_TRUE(mentions(tensor.ptx, {"wmma.mma.sync"}));
    const Program together = compile(together_source);
    EXPECT_EQ(together.kernels.size(), 3U);
    for (const auto& global : together.globals)
        ADD_FAILURE() << "a header's global: " << global.name;
}

TEST(Compiler, ShowsFileLineAndSource) {
    EXPECT_ERROR(compile("__global__ void k() {\n  int x = tpyo + 1;\n}"), compile_failed,
                 "test.cu(2)", "int x = tpyo + 1;", "undefined");
    EXPECT_TRUE(
        mentions(compile("__global__ void k() { int unused; }").log, {"test.cu(1)", "unused"}));
    EXPECT_ERROR(
        compile(
            "__global__ void k(int* p) { __shared__ int big[20000]; big[*p] = 1; *p = big[2]; }"),
        compile_failed, "too much shared data");
}

TEST(Compiler, TakesDefinesFoldersAndOptions) {
    const Scratch near, far;
    near.file("near.cuh", "constexpr int near = 1;");
    far.file("far.cuh", "constexpr int far = 2;");
    const Path path = near.file("main.cu", R"(
        #include "near.cuh"
        #include <far.cuh>
        static_assert(near + far == TOTAL && __cplusplus == 201703L);
        __global__ void k(float* x) { *x = sinf(*x); })");
    CompileOptions options{.defines = {"TOTAL=1 + 2"},
                           .include_folders = {far.path()},
                           .options = {"--use_fast_math", "-std=c++17"}};
    EXPECT_TRUE(mentions(Compiler{}.compile_file(path, options).ptx, {"sin.approx"}));
    options.options = {"--no-such-option"};
    EXPECT_ERROR(Compiler{}.compile_file(path, options), bad_usage, "--no-such-option");
    EXPECT_ERROR(Compiler{}.compile_file(near / "absent.cu"), bad_input, "absent.cu");
    EXPECT_ERROR(compile(std::string_view{"a\0b", 3}), bad_input, "not text");
}

TEST(Compiler, CapsRegisters) {
    constexpr auto hungry = R"(__global__ void k(float* x) {
        float held[60];
        for (int i = 0; i < 60; ++i) held[i] = x[i];
        __syncthreads();
        for (int i = 0; i < 60; ++i) x[i] = held[59 - i];
    })";
    EXPECT_GT(compile(hungry).kernels.at(0).registers, 32);
    EXPECT_LE(compile(hungry, {.max_registers = 32}).kernels.at(0).registers, 32);
    EXPECT_ERROR(compile(hungry, {.max_registers = 0}), bad_usage, "255");
}

TEST(Compiler, ChoosesArchitectures) {
    const Compiler compiler;
    EXPECT_EQ(compiler.architecture_for({9, 0}), "sm_90");
    EXPECT_EQ(compiler.architecture_for({9, 5}), "compute_90");
    EXPECT_ERROR(compiler.architecture_for({3, 0}), unsupported, "3.0", "older toolkit");

    constexpr auto source = "__global__ void k(int*) {}";
    const Program portable = compile(source, {.architecture = "compute_80"});
    EXPECT_EQ(portable.cubin, "");
    EXPECT_EQ(spelled(portable, "k"), "k(int*)");
    EXPECT_TRUE(mentions(compile(source, {.architecture = "sm_90a"}).ptx, {".target sm_90a"}));
    EXPECT_ERROR(compile(source, {.architecture = "4.2"}), bad_usage, "4.2", "8.0, 8.6");
    EXPECT_ERROR(compile(source, {.options = {"-arch=sm_80"}}), bad_usage, "option of its own");
}

TEST(Compiler, NeverLooksPastANamedToolkit) {
    const Scratch empty;
    EXPECT_ERROR(Compiler{empty.path()}, unavailable, empty.path().native(), "CUDA_HOME");
}

} // namespace
} // namespace baton::test
