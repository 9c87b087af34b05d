// CUDA's and GLM's vectors as elements, pixels and vertex attributes.
#include "vector_types_cuda.cuh"

#include <support/sharing.hpp>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace baton::test {
namespace {

static_assert(format_of<uchar1> == format_of<Unorm8> && format_of<uchar4> == format_of<Rgba8>);
static_assert(format_of<ushort4> == format_of<Rgba16> && format_of<int2> == format_of<IVec2>);
static_assert(format_of<char4> == format_of<Vec<Int8, 4>> && format_of<uint1> == format_of<Uint32>);
static_assert(format_of<const float4> == format_of<Vec4> &&
              format_of<glm::vec4> == format_of<Vec4>);
static_assert(format_of<glm::u8vec4> == format_of<Rgba8> && format_of<Vec<Uint8, 4>>.is_integer());
static_assert(vertex_format_of<uchar3>.numbers == PixelFormat{Channel::unorm8, 3});
static_assert(vertex_format_of<double2>.is_double && vertex_format_of<glm::dvec3>.is_double);

struct WithMass {
    float x, y, z, mass;
};
static_assert(!detail::ForeignVector<WithMass>);

template <class Owner, class Parameter>
constexpr bool passes_for = std::is_convertible_v<Owner&, detail::Argument<Parameter>>;
static_assert(passes_for<Buffer<Rgba8>, uchar4*> && passes_for<Buffer<glm::vec3>, Span<Vec3>>);
static_assert(!passes_for<const Buffer<float4>, Span<Vec4>>, "it is read-only");
static_assert(!passes_for<Buffer<glm::vec4>, Span<Vec4>>, "it may be misaligned");
static_assert(!passes_for<Buffer<int4>, Span<Vec4>>);

using VectorTypes = OnEachRoute;
BATON_ON_EACH_ROUTE(VectorTypes);

TEST_P(VectorTypes, BuffersPassForBatonsOwnVectors) {
    Buffer<float4> values{interop().device(), 2};
    queue().copy(std::vector<Vec4>{{1, 2, 3, 4}, {10, 20, 30, 40}}, values);
    Buffer<float> sums{interop().device(), 2};
    queue().launch(sum_components, 2, values, values, sums);
    EXPECT_EQ(queue().download(sums), (std::vector<float>{10, 100}));
}

TEST_P(VectorTypes, BytesReachGlAsColors) {
    const Buffer<uchar4> pixels{queue(), std::vector<uchar4>{{1, 2, 3, 4}, {255, 128, 0, 255}}};
    SharedImage<Rgba8> native{interop(), {2, 1}};
    SharedImage<uchar4> foreign{interop(), {2, 1}};
    with_mapped(queue(), read_write(native), write(foreign), [&](auto& first, auto& second) {
        queue().copy(pixels, first);
        queue().launch(swap_red_and_blue, {2, 1}, first, second);
    });
    EXPECT_EQ(pixels_of(native.texture()), (std::vector<Uint32>{0x04030201, 0xff0080ff}));
    EXPECT_EQ(pixels_of(foreign.texture()), (std::vector<Uint32>{0x04010203, 0xffff8000}));
    EXPECT_FALSE(foreign.shape().format.is_integer());
}

TEST_P(VectorTypes, TexturesFilterThem) {
    const Device& device = interop().device();
    Image<uchar4> colors{device, {2, 1}}, color{device, {1, 1}};
    Image<float2> pairs{device, {2, 1}}, pair{device, {1, 1}};
    queue().copy(std::vector<uchar4>{{0, 100, 255, 0}, {200, 50, 255, 0}}, colors);
    queue().copy(std::vector<float2>{{1, 10}, {2, 30}}, pairs);
    queue().launch(blend_pixels, {1, 1}, filtered(colors), pairs, color, pair);
    EXPECT_EQ(bits_as<Uint32>(queue().download(color)[0]), 0x00ff4b64U);
    EXPECT_EQ(bits_as<Vec2>(queue().download(pair)[0]), Vec2(1.5f, 20));
}

TEST_P(VectorTypes, ServeAsVertexAttributes) {
    struct Vertex {
        glm::vec3 position;
        uchar4 color;
    };
    SharedBuffer<Vertex> vertices{interop(), 1};
    SharedBuffer<float3> offsets{interop(), 1};
    const Vertex vertex{{-0.5f, 0, 0}, {10, 128, 200, 255}};
    const float3 offset{1, 0, 0};
    gl_write(vertices, &vertex);
    gl_write(offsets, &offset);

    const gl::Program program{context(),
                              {"offset.vert", R"(#version 450 core
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec4 color;
        layout(location = 2) in vec3 offset;
        out vec4 tint;
        void main() { gl_Position = vec4(position + offset, 1); gl_PointSize = 1; tint = color; })"},
                              {"tint.frag", R"(#version 450 core
        in vec4 tint;
        out vec4 pixel;
        void main() { pixel = tint; })"}};
    const gl::Framebuffer target{context(), {2, 1}};
    const gl::DrawTarget bound = target.bind();
    target.clear({});
    Painter{interop()}.draw(
        program,
        {.attributes = {{vertices, &Vertex::position}, {vertices, &Vertex::color}, offsets}});
    EXPECT_EQ(pixels_of(target.colour()), (std::vector<Uint32>{0, 0xffc8800a}));
}

} // namespace
} // namespace baton::test
