// The snippets of docs/reference/modules.md and docs/reference/runtime-compiler.md.
#include <framework/cuda/modules/fixture.hpp>

#include <support/files.hpp>

namespace baton::test {
namespace {

using ModuleDocs = WithCompiledCode;
using Floats = std::vector<float>;

TEST_F(ModuleDocs, LoadAFile) {
    const Scratch folder;
    const Path path = folder.file("gain.ptx", cuda::Compiler{}
                                                  .compile({"gain.cu", R"(
        __constant__ float gain;
        extern "C" __global__ void amplify(float* samples, int count) {
            const int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < count) samples[i] *= gain;
        })"})
                                                  .ptx);
    const cuda::Context& context = this->context();
    const cuda::Stream& stream = this->stream();
    Buffer<float> samples{queue(), Floats{1, 2}};
    const int count = 2;

    const auto module = cuda::Module::from_file(context, path, {.max_registers = 32});
    module.global<float>("gain").write(stream, 0.5f);
    const cuda::Function amplify = module.function("amplify");
    amplify.launch(stream, count, samples.data(), count);

    EXPECT_EQ(queue().download(samples), (Floats{0.5f, 1}));
}

TEST_F(ModuleDocs, LaunchTogether) {
    if (context().limits().capability < Capability{9, 0}) GTEST_SKIP() << "no clusters";
    const cuda::Module module = load(together_source);

    const cuda::Function mirror = module.function("mirror", {.cooperative = true});
    const cuda::Function ring = module.function("ring", {.cluster = Dim3{4}});

    EXPECT_GT(mirror.plan({1 << 30}).items_per_thread, 1U);
    EXPECT_EQ(ring.plan({1}).grid, Dim3{4});
}

TEST_F(ModuleDocs, CompileAString) {
    const Device& device = this->device();
    Queue& queue = this->queue();
    const Buffer<float> x{queue, Floats{1, 2}};
    Buffer<float> y{queue, Floats{10, 20}};

    const Source source{"saxpy.cu", R"(
        #include <baton/kernel.hpp>
        using namespace baton;
        BATON_KERNEL(saxpy, Index i, float a, Span<const float> x, Span<float> y) {
            y[i] += a * x[i];
        })"};
    const cuda::Module module =
        cuda::Compiler{}.load(device.cuda(), source, {.check_bounds = true});
    const cuda::Function saxpy = module.function("saxpy");
    queue.launch(saxpy, y.size(), 2.0f, x, y);

    EXPECT_EQ(queue.download(y), (Floats{12, 24}));
    queue.launch(saxpy, 3, 2.0f, x, y);

    const BadIndex bad = module.global<BadIndex>("baton_bad_index").read(queue.cuda())[0];

    EXPECT_EQ(bad.index[0], 2);
}

TEST(CompilerDocs, CompileAFile) {
    const Scratch folder;
    const Path path = folder.file("sum.cu", R"(
        template <class T, int N> __global__ void sum(T* out) { *out = N * UNROLL; })");

    const cuda::CompileOptions options{.architecture = "9.0",
                                       .defines = {"UNROLL=4"},
                                       .instances = {"sum<float, 256>"},
                                       .options = {"--use_fast_math"}};
    const cuda::Program program = cuda::Compiler{}.compile_file(path, options);

    EXPECT_EQ(to_string(program.kernels.at(0).signature), "sum<float, 256>(float*)");
}

} // namespace
} // namespace baton::test
