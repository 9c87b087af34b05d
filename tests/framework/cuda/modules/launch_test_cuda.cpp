// Kernels compiled at run time, on the GPU.
#include "fixture.hpp"
#include <support/files.hpp>

#include <baton/cuda.hpp>
#include <baton/gl/headless.hpp>
#include <baton/interop/mapping.hpp>

namespace baton::test {
namespace {

using cuda::Function;
using cuda::Module;
using CompiledKernels = WithCompiledCode;
using Floats = std::vector<float>;

TEST_F(CompiledKernels, RunAsElementKernelsOnAQueue) {
    const Module module = load(element_source);
    const Buffer<float> from{queue(), Floats{1, 2, 3}};
    auto to = zeros<float>(3);
    queue().launch(module.function("art::scale"), 3, from, to, 2, 1);
    EXPECT_EQ(queue().download(to), (Floats{3, 5, 7}));
    EXPECT_EQ(queue().launches().at(0).kernel, "art::scale");

    auto out = zeros<Vec4>({5, 3});
    queue().launch(module.function("padded"), out.extent(), 10, out, 20, Vec4(100), true, 0.5);
    EXPECT_EQ(queue().download(out).back(), Vec4(114, 122, 101, 100.5f));

    auto places = zeros<IVec3>({3, 4, 5});
    queue().launch(module.function("label"), places.extent(), places);
    EXPECT_EQ(queue().download(places).back(), IVec3(2, 3, 4));

    Image<float> dark{device(), {2, 2}}, light{device(), {2, 2}};
    queue().copy(Floats{0, 0.25f, 0.5f, 1}, dark);
    queue().launch(module.function("invert"), {2, 2}, dark, light);
    EXPECT_EQ(queue().download(light), (Floats{1, 0.75f, 0.5f, 0}));
}

TEST_F(CompiledKernels, ReachIndicesPastFourBillion) {
    constexpr Index count = (Index{1} << 32) + 5;
    if (device().free_memory() < 2 * count) GTEST_SKIP() << "it needs 8 GiB of device memory";
    const Module module =
        load("#include <baton/kernel.hpp>\n"
             "BATON_KERNEL(visit, baton::Index i, char* visits) { ++visits[i]; }");
    cuda::DeviceMemory<char> visits{context(), count + 1};
    cuda::fill(visits, 0);
    module.function("visit").launch(stream(), count, visits);
    std::vector<char> ends(7);
    cuda::copy(visits.view().part({0}, 7), ends);
    EXPECT_EQ(ends, std::vector<char>(7, 1));
    cuda::copy(visits.view().part({count - 6}, 7), ends);
    EXPECT_EQ(ends, (std::vector<char>{1, 1, 1, 1, 1, 1, 0}));
}

TEST_F(CompiledKernels, TakeTheDriverLayersMemory) {
    const Module module = load(element_source);
    cuda::DeviceMemory<float> from{context(), 3};
    cuda::HostMemory<float> to{context(), 3, {.mapped = true}};
    cuda::fill(from, 2);
    const Function scale = module.function("scale");
    scale.launch(stream(), 3, from, to.mapped(), 3, 1);
    stream().synchronize();
    EXPECT_EQ(Floats(to.begin(), to.end()), (Floats{7, 7, 7}));
    EXPECT_ERROR(scale.launch(stream(), 3, from, std::as_const(from), 3, 1), bad_argument,
                 "argument 2 is read-only");

    cuda::DeviceMemory<IVec3> places{context(), {3, 4, 5}, {.pitched = true}};
    queue().launch(module.function("label"), places.extent(), places);
    std::vector<IVec3> found(places.size());
    cuda::copy(places, found);
    EXPECT_EQ(found.back(), IVec3(2, 3, 4));
}

TEST_F(CompiledKernels, TakeMappings) {
    const gl::HeadlessContext gl;
    const Interop interop{gl.context(), device()};
    Queue work{interop.device()};
    const Function scale = cuda::Compiler{}
                               .load(interop.device().cuda(), {"test.cu", element_source})
                               .function("scale");
    SharedBuffer<float> from{interop, 2}, to{interop, 2};
    with_mapped(work, read(from), write(to), [&](auto& in, auto& out) {
        work.launch(scale, 2, in, out, 1, 5);
        EXPECT_EQ(work.download(out), (Floats{5, 5}));
        EXPECT_ERROR(work.launch(scale, 2, out, in, 1, 5), bad_argument, "argument 2", "read-only");
    });
}

TEST_F(CompiledKernels, LoadFromAFile) {
    const Scratch scratch;
    const Path path = scratch.file("scale.cu", element_source);
    const Function scale = cuda::Compiler{}.load_file(context(), path).function("scale");
    auto from = zeros<float>(2), to = zeros<float>(2);
    queue().launch(scale, 2, from, to, 1, 5);
    EXPECT_EQ(queue().download(to), (Floats{5, 5}));
}

TEST_F(CompiledKernels, RefuseArgumentsByType) {
    const Function scale = load(element_source).function("scale");
    const auto fixed = zeros<float>(3);
    auto floats = zeros<float>(3);
    auto ints = zeros<int>(3);
    Buffer<float> elsewhere{Device{{.backend = Backend::cpu}}, 3, "elsewhere"};
    EXPECT_ERROR(queue().launch(scale, 3, ints, floats, 1, 0), bad_argument,
                 "argument 1 is a buffer of int, not baton::Span<float const>");
    EXPECT_ERROR(queue().launch(scale, 3, floats, fixed, 1, 0), bad_argument,
                 "argument 2 is a read-only");
    EXPECT_ERROR(queue().launch(scale, 3, fixed, floats, 0, 1.5f), bad_argument,
                 "argument 4 is float");
    EXPECT_ERROR(queue().launch(scale, 3, fixed, floats, 1), bad_argument,
                 "argument 4 (int) is missing");
    EXPECT_ERROR(queue().launch(scale, 3, fixed, elsewhere, 1, 0), wrong_device, "elsewhere");
    Queue cpu{Device{{.backend = Backend::cpu}}};
    EXPECT_ERROR(cpu.launch(scale, 3, elsewhere, elsewhere, 1, 0), wrong_device, "CPU");
}

TEST_F(CompiledKernels, MultiplyOnTensorCores) {
    Floats a(256), b(256), expected(256);
    for (int i = 0; i < 256; ++i) a[i] = float(i % 7 - 3), b[i] = float(i % 5) / 2;
    for (int i = 0; i < 256; ++i)
        for (int k = 0; k < 16; ++k) expected[i] += a[i / 16 * 16 + k] * b[k * 16 + i % 16];
    auto product = zeros<float>(256);
    const Buffer<float> left{queue(), a}, right{queue(), b};
    queue().launch(load(tensor_source).function("multiply"), {32, {.block = Dim3{32}}}, left, right,
                   product);
    EXPECT_EQ(queue().download(product), expected); // Halves hold these small numbers exactly.
}

TEST_F(CompiledKernels, RunTemplateInstancesFromPtx) {
    const Module module =
        load("template <class T, int N> __global__ void put(T* out) { *out = N; }",
             {.architecture = "compute_75", .instances = {"put<short, 7>"}});
    auto out = zeros<short>(1);
    queue().launch(module.function("put<short,7>"), 1, out);
    EXPECT_EQ(queue().download(out).at(0), 7);
}

TEST_F(CompiledKernels, RecordABadIndexAndCarryOn) {
    const Module module = load(element_source, {.check_bounds = true});
    const auto record = module.global<BadIndex>("baton_bad_index");
    const Buffer<float> from{queue(), Floats{1, 2, 3}};
    auto to = zeros<float>(4);
    queue().launch(module.function("scale"), 3, from, to, 1, 0);
    EXPECT_EQ(record.read(stream()).at(0).rank, 0);

    queue().launch(module.function("scale"), 4, from, to, 1, 10);
    EXPECT_EQ(queue().download(to), (Floats{11, 12, 13, 10}));
    BadIndex bad = record.read(stream()).at(0);
    EXPECT_EQ(std::tuple(bad.rank, bad.index[0], bad.size[0]), std::tuple(1, 3, 3));

    record.write(stream(), BadIndex{});
    Image<float> image{device(), {2, 1}}, tall{device(), {2, 2}};
    queue().launch(module.function("invert"), {1, 2}, image, tall);
    bad = record.read(stream()).at(0);
    EXPECT_EQ(std::tuple(bad.rank, bad.index[1], bad.size[0], bad.size[1]), std::tuple(2, 1, 2, 1));
}

} // namespace
} // namespace baton::test
